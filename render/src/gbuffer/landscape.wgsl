// From Rust: INNER_BANDS.

import package::camera::{camera, clip_from_world};
import package::common::maths::resolved;
import package::common::noise::{noise_2d, random_at};
import package::common::scene::{LANDSCAPE_RINGS, UP, pixel_span};
import package::gbuffer::dunes::{dunes_at, landscape_at};
import package::gbuffer::grains::grains;
import package::gbuffer::surface::{PackedSurface, Surface, matt, pack_surface};
import package::maps::edge::rim;
import package::maps::read::distance_outside;
import zandbak_compute::grid::addressing::grid;

// The mesh is rings around the world, each wider than the last by the same factor.
const RING_GROWTH = 70.0;
const LAST_DUNES = 9000.0;
const HORIZON = 50000.0;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) slope: vec2f,
}

// An instance is a band between two rings. The first is the world's floor, and the second a wall
// up to its edge, which closes any gap.
@vertex
fn landscape_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> Corner {
    let ring = f32(band + (vertex & 1u)) - f32(INNER_BANDS);
    let growth = log(LAST_DUNES / RING_GROWTH) / f32(LANDSCAPE_RINGS);
    let out = select(RING_GROWTH * (exp(growth * max(ring, 0.0)) - 1.0), HORIZON, ring == f32(LANDSCAPE_RINGS));
    let land = landscape_at(vertex / 2u, out, (out + RING_GROWTH) * growth);
    let place = select(land.point.xz, vec2f(grid.size.xz) / 2.0, ring == -f32(INNER_BANDS));
    let point = vec3f(place.x, select(land.point.y, 0.0, ring < 0.0) - 0.02, place.y);
    // OpenGL rounds depth to this much, which must not lift the floor through the cells on it.
    let clip = clip_from_world(point);
    return Corner(clip - vec4f(0.0, 0.0, 1.2e-7 * clip.w, 0.0), point, land.slope);
}

// Flagstones, which show where the world is and how large.
fn floor_surface(point: vec3f, distance: f32, span: f32) -> Surface {
    let tile = floor(point.xz / 16.0);
    let to_joint = 8.0 - abs(point.xz - tile * 16.0 - 8.0);
    let joint = saturate((0.12 - min(to_joint.x, to_joint.y)) / span + 0.5) * min(0.5 / span, 1.0);
    let wear = noise_2d(point.xz * 0.3) * resolved(3.0, span);
    let shade = 1.0 + 0.14 * (random_at(vec3i(vec2i(tile), 0)).x - 0.5) + 0.1 * wear.z - 0.45 * joint;
    return matt(vec3f(0.36, 0.29, 0.19) * shade, normalize(UP + vec3f(wear.x, 0.0, wear.y) * 0.03), distance);
}

@fragment
fn draw_landscape(corner: Corner) -> PackedSurface {
    let point = corner.point;
    let distance = distance(point, camera.eye);
    let ray = (point - camera.eye) / distance;
    let outside = distance_outside(point.xz);
    let step = 0.5 + 1.5 * pixel_span(distance);
    let here = dunes_at(point.xz, outside, step * 0.4);
    let rises = vec2f(
        dunes_at(point.xz + vec2f(step, 0.0), outside, step * 0.4),
        dunes_at(point.xz + vec2f(0.0, step), outside, step * 0.4),
    );
    var slope = corner.slope + (rises - here) / step;
    // The mesh shows slivers of slopes that face away, which its crests should have hidden.
    slope += ray.xz * max(ray.y - dot(slope, ray.xz) + 0.02, 0.0) / max(dot(ray.xz, ray.xz), 0.1);

    var surface = matt(rim.color, normalize(vec3f(-slope.x, 1.0, -slope.y)), distance);
    // Between the rim's samples, the world's edge stands out further.
    surface.relief = min(max(point.y, 0.0), 1.25 + 2.0 * exp(-outside / 6.0));
    surface = grains(surface, point, ray, 1.0);
    if outside == 0.0 && point.y < 0.0 {
        surface = floor_surface(point, distance, pixel_span(distance) / max(abs(ray.y), 0.05));
    }
    return pack_surface(surface);
}
