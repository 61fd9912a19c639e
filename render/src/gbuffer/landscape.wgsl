import package::camera::{camera, clip_from_world};
import package::common::maths::{luminance, resolved};
import package::common::noise::{noise_2d, random_at};
import package::common::scene::{LANDSCAPE_RINGS, UP, pixel_span, scene};
import package::common::shapes::cube_corner;
import package::gbuffer::dunes::{PLINTH_HEIGHT, dunes_at, landscape_at, plain_width};
import package::gbuffer::grains::grains;
import package::gbuffer::surface::{PackedSurface, matt, pack_surface};
import package::maps::read::{distance_outside, rim};
import zandbak_compute::grid::addressing::grid;

// The mesh is rings around the world, each wider than the last by the same factor.
const RING_GROWTH = 70.0;
const LAST_DUNES = 9000.0;
const HORIZON = 50000.0;

struct Corner { @builtin(position) clip: vec4f, @location(0) point: vec3f }

fn corner_at(point: vec3f) -> Corner {
    // OpenGL rounds depth to this much, which must not lift the floor through the cells on it.
    let clip = clip_from_world(point);
    return Corner(clip - vec4f(0.0, 0.0, 1.2e-7 * clip.w, 0.0), point);
}

@vertex
fn plinth_corner(@builtin(vertex_index) vertex: u32) -> Corner {
    let low = vec3f(-scene.border_width, -PLINTH_HEIGHT - 0.5, -scene.border_width);
    let high = vec3f(f32(grid.size.x) + scene.border_width, -0.02, f32(grid.size.z) + scene.border_width);
    return corner_at(mix(low, high, cube_corner(vertex)));
}

// How much of a pixel a line covers that is so wide, and so far off.
fn line_cover(off: f32, width: f32, span: f32) -> f32 { return saturate((width - abs(off)) / span + 0.5) * min(4.0 * width / span, 1.0); }

// Flagstones of 16 cells show how large the world is, and a pale kerb with a dark inlay where it ends.
@fragment
fn draw_plinth(corner: Corner) -> PackedSurface {
    let point = corner.point;
    let distance = distance(point, camera.eye);
    let span = pixel_span(distance) / max(abs(point.y - camera.eye.y) / distance, 0.05);
    let middle = vec2f(grid.size.xz) / 2.0;
    let past = abs(point.xz - middle) - middle;
    let outside = max(past.x, past.y);
    let outward = select(vec2f(), sign(point.xz - middle), past == vec2f(outside));

    let tile = floor(point.xz / 16.0);
    let to_joint = 8.0 - abs(point.xz - tile * 16.0 - 8.0) + abs(outward) * 99.0 * f32(outside > 0.0);
    let wear = noise_2d(point.xz * 0.3) * resolved(3.0, span);
    let joint = line_cover(min(to_joint.x, to_joint.y), 0.12, span);
    let shade = 1.0 + 0.14 * (random_at(vec3i(vec2i(tile), i32(outside > 0.0))).x - 0.5) + 0.1 * wear.z - 0.45 * joint;
    let inlay = line_cover(outside - 0.12 * scene.border_width, 0.12 * scene.border_width, span);
    let stone = select(vec3f(0.36, 0.29, 0.19), vec3f(0.68, 0.66, 0.5), outside > 0.0);
    let bevel = select(0.5 * smoothstep(-0.5, 0.0, outside - scene.border_width), 1.0, point.y < -0.05);
    let normal = mix(UP + vec3f(wear.x, 0.0, wear.y) * 0.03, vec3f(outward.x, 0.0, outward.y), bevel);
    return pack_surface(matt(mix(stone, vec3f(0.09, 0.075, 0.05), inlay) * shade, normalize(normal), distance));
}

// An instance is a band between two rings.
@vertex
fn landscape_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> Corner {
    let ring = band + (vertex & 1u);
    let growth = log(LAST_DUNES / RING_GROWTH) / f32(LANDSCAPE_RINGS);
    let out = select(RING_GROWTH * (exp(growth * f32(ring)) - 1.0), HORIZON, ring == LANDSCAPE_RINGS);
    return corner_at(landscape_at(vertex / 2u, out, (out + RING_GROWTH) * growth));
}

@fragment
fn draw_landscape(corner: Corner) -> PackedSurface {
    let point = corner.point;
    let distance = distance(point, camera.eye);
    let ray = (point - camera.eye) / distance;
    let outside = distance_outside(point.xz);
    var slope = dunes_at(point.xz, outside, 0.2 + 0.6 * pixel_span(distance)).xy;
    // The mesh shows slivers of slopes that face away, which its crests should have hidden.
    slope += ray.xz * max(ray.y - dot(slope, ray.xz) + 0.02, 0.0) / max(dot(ray.xz, ray.xz), 0.1);

    // The plain is of paler and duller stuff than the dunes, which drift over it in tongues.
    let drifted = smoothstep(0.5, 1.5, outside / plain_width() + 0.8 * noise_2d(point.xz * 0.021).z + point.y * 0.1);
    let plain = mix(rim.color, vec3f(luminance(rim.color)) * vec3f(1.12, 1.04, 0.72), 0.6) * 0.8;
    var surface = matt(mix(plain, rim.color, drifted), normalize(vec3f(-slope.x, 1.0, -slope.y)), distance);
    surface.relief = 0.3;
    surface = grains(surface, point, ray, 0.15 + 0.85 * drifted);
    surface.glitter *= drifted;
    return pack_surface(surface);
}
