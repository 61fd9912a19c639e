// The surface that a face of a cell shows.

import package::camera::{camera, is_shown};
import package::common::looks::{
    FINISH_BLADES, FINISH_CHARRED, FINISH_GLOSSY, FINISH_GRAINS, FINISH_PLAIN, FINISH_STONE, FINISH_WET,
    FINISH_WOOD, Look, looks, unpack_color,
};
import package::common::maths::{falling_step, resolved};
import package::common::scene::{FINE_DETAIL, UP, pixel_span, scene};
import package::common::temperature::temperature_of_cell;
import package::gbuffer::finishes::{Face, beds, fractured, glowing, incandescent, pattern_of, sward, wetted, wood};
import package::gbuffer::grains::grains;
import package::gbuffer::surface::{Surface, matt};
import package::geometry::visibility::Hit;
import package::maps::read::{distance_outside, ground_at, marks_at, massive_at, matter_at};
import package::maps::read_pools::pool_at;
import zandbak_compute::grid::cells::code_at;

fn face_of(hit: Hit, ray: vec3f) -> Face {
    let axis = abs(hit.normal);
    let u = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), axis.x > 0.5);
    let slant = inverseSqrt(max(abs(dot(hit.normal, ray)), 0.1));
    return Face(hit.position, hit.normal, u, 1.0 - axis - u, pixel_span(hit.distance) * slant);
}

// Darkens the corners where cells meet, and rounds the edges where they end.
fn chamfered(plain: Surface, face: Face, cell: vec3i) -> Surface {
    var surface = plain;
    let within = face.point - vec3f(cell) - 0.5;
    let offset = vec2f(dot(within, face.u), dot(within, face.v));
    let toward = select(vec2f(-1.0), vec2f(1.0), offset > vec2f(0.0));
    let u = vec3i(face.u * toward.x);
    let v = vec3i(face.v * toward.y);
    let front = cell + vec3i(face.normal);
    let sides = vec2f(massive_at(front + u), massive_at(front + v));
    let corner = max(massive_at(front + u + v), sides.x * sides.y);
    let near = abs(offset);
    let buried = mix(sides.x * near.x, mix(sides.y, corner, near.x), near.y);
    surface.openness = 1.0 - 2.2 * buried * buried * (1.5 - buried);

    let ends = (1.0 - vec2f(massive_at(cell + u), massive_at(cell + v))) * (1.0 - sides);
    let rounding = ends * saturate((near - 0.39) / 0.11) * resolved(0.3, face.span);
    surface.normal = normalize(face.normal + vec3f(u) * rounding.x + vec3f(v) * rounding.y);
    return surface;
}

// Timber runs the way in which it goes on for longer. `w` is 1 where it is broad enough for planks.
fn grain_of(face: Face, cell: vec3i) -> vec4f {
    if !FINE_DETAIL { return vec4f(face.u, 0.0); }
    let u = vec3i(face.u) * 4;
    let v = vec3i(face.v) * 4;
    let reach = vec2f(massive_at(cell + u) + massive_at(cell - u), massive_at(cell + v) + massive_at(cell - v));
    let far = massive_at(cell + 2 * u) + massive_at(cell - 2 * u);
    return vec4f(select(face.u, face.v, reach.y > reach.x && far == 0.0), min(min(far, reach.y), 1.0));
}

// How much a pixel belongs to the smooth ground, and how exposed to the wind it is, from 0 to 1.
struct Settled { share: f32, exposure: f32 }

// Moves a pixel from the steps of the ground to the smooth surface through them, where there is one.
fn settle_on_ground(surface: ptr<function, Surface>, cell: vec3i, point: vec3f, ray: vec3f) -> Settled {
    // Between two columns the map is a blend, which at a cliff belongs to neither.
    var rough = ground_at(point.xz);
    let column = ground_at(vec2f(cell.xz) + 0.5).height;
    rough.height = select(rough.height, column, abs(rough.height - column) > 1.6);
    let gap = point.y - rough.height;
    let reach = 1.05 + 0.55 * (abs(rough.slope.x) + abs(rough.slope.y));
    let share = (1.0 - smoothstep(reach, reach + 0.4, abs(gap))) * f32(rough.height > 0.25);
    // A ray that grazes the surface must not be carried far along it.
    let closing = max(dot(rough.slope, ray.xz) - ray.y, max(0.12, length(rough.slope) - 0.9));
    let shift = max(gap / closing * share, -0.9 * (*surface).distance);
    let settled = point + ray * shift;
    let found = ground_at(settled.xz);
    // A ray that only grazes a lump comes down somewhere else.
    let slope = mix(found.slope, rough.slope, saturate(abs(settled.y - found.height) - 0.6));
    let marks = marks_at(settled.xz).xy * share;
    (*surface).normal = normalize(mix((*surface).normal, normalize(vec3f(-slope.x, 1.0, -slope.y)), share));
    // Nor may it end in the air past a cliff, behind what is really behind it.
    (*surface).distance += shift * falling_step(3.0, 1.5, settled.y - found.height);
    (*surface).relief = mix((*surface).relief, 1.4, share);
    (*surface).openness = mix((*surface).openness, 1.0 - 0.4 * marks.x, share);
    (*surface).albedo *= 1.0 - vec3f(0.26, 0.32, 0.34) * marks.x;
    return Settled(share, share * saturate(1.0 - 2.0 * (marks.x + marks.y)));
}

// Loose cells that are off the ground are lit as the body that they make, more than as cubes.
fn body_normal(point: vec3f, face_normal: vec3f) -> vec3f {
    var outward = face_normal * 0.12 + (UP + scene.key_direction) * 0.04;
    if FINE_DETAIL {
        for (var corner = 0u; corner < 4u; corner++) {
            // The corners of a tetrahedron.
            let arm = vec3f((vec3u(0x9u, 0x5u, 0x3u) >> vec3u(corner)) & vec3u(1u)) * 2.0 - 1.0;
            outward -= arm * matter_at(point + arm * 2.5).a;
        }
    }
    return normalize(outward);
}

// How far a cell is shaded as the smooth surface that its steps stand for. Solids are too, once
// their steps are so small that they would make moiré. What is built keeps its edges for longer
// than rock does, and for good unless it is the ground.
fn smoothness(look: Look, distance: f32, on_ground: f32) -> f32 {
    let pixels = 1.0 / pixel_span(distance);
    let is_rock = look.finish == FINISH_STONE;
    let from_afar = falling_step(3.6, 2.0, pixels * select(1.5, 1.0, is_rock)) * select(on_ground, 1.0, is_rock);
    return select(from_afar, 1.0, look.is_loose != 0u) * f32(look.finish != FINISH_BLADES);
}

// Whether a face is part of the world's side, where the ground shows in section.
// The steps along its top belong to the surface.
fn is_section(hit: Hit) -> bool {
    let cell = hit.cell;
    let is_step = abs(hit.position.y - ground_at(hit.position.xz).height - 0.4) < 1.0;
    return hit.normal.y == 0.0 && !is_shown(cell + vec3i(hit.normal)) && !is_step;
}

// How far into a pool's reach a point is: the ground is damp just over the waterline. A wall is damp
// only on the pool's side.
fn dampness_at(point: vec3f, normal: vec3f) -> f32 {
    let front = point + normal * 0.55 * f32(normal.y < 0.3);
    let level = pool_at(floor(front.xz) + 0.5).height * f32(distance_outside(front.xz) == 0.0);
    return falling_step(1.3, 0.2, abs(point.y - level)) * smoothstep(0.15, 0.5, pool_at(point.xz).coverage) * f32(level > 0.0);
}

fn surface_of(hit: Hit, ray: vec3f) -> Surface {
    var face = face_of(hit, ray);
    let look = looks[code_at(hit.cell)];

    // Each cell keeps its own shade for as long as it is wider than a pixel.
    let is_plain = look.finish == FINISH_PLAIN && look.is_loose == 0u;
    let own = resolved(1.5, face.span) * select(select(0.4, 0.12, look.is_loose != 0u), 1.0, is_plain);
    let albedo = mix(unpack_color(look.mean_color).rgb, unpack_color(look.color).rgb, own);
    var surface = chamfered(matt(albedo, face.normal, hit.distance), face, hit.cell);

    var smoothed = surface;
    smoothed.normal = body_normal(face.point, surface.normal);
    smoothed.relief = 1.0;
    smoothed.openness = mix(surface.openness, 1.0, 0.85);
    let settled = settle_on_ground(&smoothed, hit.cell, face.point, ray);
    let share = smoothness(look, hit.distance, settled.share) * f32(!is_section(hit));
    surface.albedo = mix(surface.albedo, smoothed.albedo, share);
    surface.openness = mix(surface.openness, smoothed.openness, share);
    surface.normal = normalize(mix(surface.normal, smoothed.normal, share));
    surface.relief = smoothed.relief * min(2.0 * share, 1.0);
    surface.distance = mix(surface.distance, smoothed.distance, share);

    // The side of a smoothed step must not stand out by its grain.
    if share > 0.5 && look.finish == FINISH_WOOD {
        face = Face(face.point, UP, vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), face.span);
    }
    let finish = select(look.finish, FINISH_PLAIN, look.glow > 0.0);
    let grain = grain_of(face, hit.cell);
    let point = camera.eye + ray * surface.distance;
    let dampness = dampness_at(point, surface.normal);
    let pattern = pattern_of(finish, Face(point, face.normal, face.u, face.v, face.span), grain.xyz);
    switch finish {
        case FINISH_GRAINS, FINISH_WET: {
            // Off the ground they lie on the body that the cells make, or its steps would streak them.
            let rise = dot(face.point - vec3f(hit.cell) - 0.5, surface.normal) * share * (1.0 - settled.share);
            surface = grains(surface, point - surface.normal * rise, ray, settled.exposure * f32(finish == FINISH_GRAINS && share > 0.0));
            surface.albedo *= mix(vec3f(1.0), beds(face, pattern), f32(is_section(hit)));
            surface.glitter *= f32(!is_section(hit));
        }
        case FINISH_STONE, FINISH_CHARRED: { surface = fractured(surface, face, pattern, finish == FINISH_CHARRED); }
        case FINISH_WOOD: { surface = wood(surface, face, pattern, grain); }
        case FINISH_BLADES: { surface = sward(surface, pattern); }
        case FINISH_GLOSSY: { surface.gloss = 0.7; }
        default: {}
    }
    surface = wetted(surface, max(dampness, f32(finish == FINISH_WET) * 0.8));
    if look.glow > 0.0 && look.is_loose == 0u { surface = glowing(surface, pattern, look.glow); }
    if look.glow == 0.0 { surface = incandescent(surface, pattern, f32(temperature_of_cell(hit.cell))); }
    return surface;
}
