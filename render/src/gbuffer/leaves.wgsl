// Grass in blades. Each leafy cell holds a few leaves, which a ray hits or passes between.
// From Rust: is_leafy.

import package::camera::camera;
import package::common::looks::{FINISH_BLADES, looks, unpack_color};
import package::common::maths::{resolved, square};
import package::common::noise::{noise_2d, random_at};
import package::common::scene::{UP, pixel_span, scene};
import package::gbuffer::surface::{Surface, matt};
import package::geometry::visibility::{Hit, NOWHERE};
import zandbak_compute::faces::layer::is_opaque;
import zandbak_compute::grid::cells::{code_at, row_at};

const LEAVES_IN_CELL = 6;

struct Leaf {
    // Its normal across the ray, how much of its length is left above, and its distance or NOWHERE.
    nearest: vec4f,
    random: vec4f,
}

// The nearest leaf that a ray hits between two distances within a cell. A leaf keeps its place
// up through a column, and comes to a point in the top cell.
fn leaf_in(cell: vec3i, ray: vec3f, within: vec2f, count: i32) -> Leaf {
    let is_top = ((is_opaque(row_at(cell + vec3i(0, 1, 0))) >> u32(cell.x & 31)) & 1u) == 0u;
    let origin = camera.eye - vec3f(cell);
    let span = pixel_span(within.x);
    // From afar the leaves merge, and from above they spread.
    let fullness = 0.06 + 0.1 * square(ray.y) + 0.55 * span + 1.5 * square(span);
    var nearest = vec4f(0.0, 0.0, 0.0, NOWHERE);
    var own = vec4f();
    let sway = 0.25 * sin(scene.time_secs * 2.2 + f32(cell.x + cell.z) * 0.3);
    for (var index = 0; index < count; index++) {
        let leaf = random_at(vec3i(cell.xz, index));
        let root = 0.2 + 0.6 * vec2f((f32(index % 3) + leaf.x) / 3.0, (f32(index / 3) + leaf.y) / 2.0);
        let passing = dot(root - origin.xz, ray.xz) / max(dot(ray.xz, ray.xz), 1e-6);
        let at = clamp(passing, within.x, within.y);
        let point = origin + ray * at;
        let curl = (f32(cell.y) + point.y) * 0.9 + leaf.z * 40.0 + sway;
        let stem = root + 0.17 * vec2f(sin(curl), cos(curl * 0.8 + leaf.w * 9.0));
        let across = normalize(vec2f(-ray.z, ray.x) + 1e-6);
        let offset = vec2f(dot(point.xz - stem, across), at - passing) * vec2f(1.0, length(ray.xz));
        let left = select(1.0, saturate(1.0 - point.y / (0.4 + 0.6 * leaf.w) + span * 2.0), is_top);
        let width = fullness * sqrt(left) * (1.0 + 0.3 * left);
        if dot(offset, offset) < square(width) && at < nearest.w {
            nearest = vec4f(across * offset.x / width, left, at);
            own = leaf;
        }
    }
    return Leaf(nearest, own);
}

fn leaf_surface(leaf: Leaf, cell: vec3i, ray: vec3f) -> Surface {
    let nearest = leaf.nearest;
    let own = leaf.random;
    let origin = camera.eye - vec3f(cell);
    let span = pixel_span(nearest.w);
    let look = looks[code_at(cell)];
    let near = resolved(0.4, span);
    let meadow = noise_2d(vec2f(cell.xz) * 0.09).z;
    var albedo = mix(unpack_color(look.mean_color).rgb, unpack_color(look.color).rgb, resolved(1.5, span));
    // Its colour runs on from the cell below.
    let below = looks[code_at(cell - vec3i(0, 1, 0))];
    let joint = saturate(1.0 - 2.5 * (origin.y + ray.y * nearest.w)) * f32(below.finish == FINISH_BLADES) * near;
    albedo = mix(albedo, unpack_color(below.color).rgb, joint);
    let by_leaf = vec3f(0.7, 0.45, 0.2) * (own.z - 0.5) + 0.35 * (1.0 - nearest.z);
    albedo *= (1.0 + vec3f(0.9, 0.4, 0.1) * meadow) * (0.9 + near * by_leaf);
    let normal = normalize(UP * 0.9 - ray * 0.35 + (vec3f(nearest.x, 0.0, nearest.y) * 0.5 + own.xzy - 0.5) * near);
    var surface = matt(albedo, normal, nearest.w);
    surface.openness = 1.0 - 0.45 * nearest.z;
    surface.relief = 0.9;
    surface.gloss = 0.2;
    surface.thinness = 0.8;
    return surface;
}

// The ground that grass stands on is thatched with it.
fn thatch(hit: Hit) -> Surface {
    let cell = hit.cell;
    var surface = matt(unpack_color(looks[code_at(cell + vec3i(0, 1, 0))].mean_color).rgb * 0.45, UP, hit.distance);
    surface.relief = 1.0;
    return surface;
}
