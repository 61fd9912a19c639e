// What the light needs to know of a pixel's surface, and its packing into four targets.

import package::camera::camera;
import package::common::maths::square;
import package::geometry::visibility::{NOWHERE, solid_hit_at};
import package::maps::read::distance_outside;

struct Surface {
    albedo: vec3f,
    // 1 in the open, and less in a crevice.
    openness: f32,
    normal: vec3f,
    // How far cells stand out of the surface that is shown. Within that they cast no shadow on it.
    relief: f32,
    // From 0 for chalk, through 0.25 for sand, to 1 for a mirror.
    gloss: f32,
    // How squarely a facet throws the sun at the eye.
    glitter: f32,
    // The light that it gives off, as a multiple of its albedo.
    glow: f32,
    // How much light passes through it.
    thinness: f32,
    // From the eye, or 0 for the sky.
    distance: f32,
    // It is kept in the sign of the distance.
    is_rod: bool,
}

struct PackedSurface {
    @location(0) albedo: vec4f,
    @location(1) normal: vec4f,
    @location(2) finish: vec4f,
    @location(3) distance: u32,
}

// The same with a depth, for a surface that is not where it was rasterised.
struct PackedWithDepth {
    @location(0) albedo: vec4f,
    @location(1) normal: vec4f,
    @location(2) finish: vec4f,
    @location(3) distance: u32,
    @builtin(frag_depth) depth: f32,
}

const MOST_GLOW = 16.0;

fn matt(albedo: vec3f, normal: vec3f, distance: f32) -> Surface {
    return Surface(albedo, 1.0, normal, 0.0, 0.05, 0.0, 0.0, 0.0, distance, false);
}

fn pack_surface(surface: Surface) -> PackedSurface {
    return PackedSurface(
        vec4f(sqrt(saturate(surface.albedo)), surface.openness),
        vec4f(surface.normal, surface.relief),
        vec4f(surface.gloss, surface.glitter, sqrt(surface.glow / MOST_GLOW), surface.thinness),
        bitcast<u32>(surface.distance) | (u32(surface.is_rod) << 31u),
    );
}

fn pack_with_depth(surface: Surface, depth: f32) -> PackedWithDepth {
    let packed = pack_surface(surface);
    return PackedWithDepth(packed.albedo, packed.normal, packed.finish, packed.distance, depth);
}

var gbuffer_albedo: texture_2d<f32>;
var gbuffer_normal: texture_2d<f32>;
var gbuffer_finish: texture_2d<f32>;
var gbuffer_distance: texture_2d<u32>;

// The distance to the nearest opaque surface, which is NOWHERE for the sky.
fn distance_at(pixel: vec2i) -> f32 {
    let distance = abs(bitcast<f32>(textureLoad(gbuffer_distance, pixel, 0).x));
    return select(distance, NOWHERE, distance == 0.0);
}

fn surface_at(pixel: vec2i) -> Surface {
    let albedo = textureLoad(gbuffer_albedo, pixel, 0);
    let normal = textureLoad(gbuffer_normal, pixel, 0);
    let finish = textureLoad(gbuffer_finish, pixel, 0);
    return Surface(
        albedo.rgb * albedo.rgb, albedo.a, normal.xyz, normal.w,
        finish.x, finish.y, square(finish.z) * MOST_GLOW, finish.w,
        distance_at(pixel), textureLoad(gbuffer_distance, pixel, 0).x >> 31u != 0u,
    );
}

// About the furthest that smoothing moves a pixel along its ray, in cells.
const MOST_SMOOTHING = 16.0;

// A point just off a surface. One that has been smoothed may lie within a wall, so its own face is used.
fn in_front_of(surface: Surface, pixel: vec2i, ray: vec3f) -> vec3f {
    let hit = solid_hit_at(pixel, ray);
    let point = camera.eye + ray * surface.distance;
    let is_cell = !surface.is_rod && distance_outside(point.xz) < 0.5;
    let is_own_face = is_cell && abs(hit.distance - surface.distance) < MOST_SMOOTHING;
    let on_face = clamp(hit.position, vec3f(hit.cell) + 0.01, vec3f(hit.cell) + 0.99) + hit.normal * 0.5;
    return select(point + surface.normal * 0.5, on_face, is_own_face);
}
