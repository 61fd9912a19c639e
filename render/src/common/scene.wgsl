// What every pass knows of the frame. Lengths are in cells.

@group(0) @binding(19) var<uniform> camera: CameraUniform;
@group(0) @binding(20) var<uniform> scene: SceneUniform;
@group(0) @binding(21) var smoothly: sampler;

// Set by the quality preset. A feature that is off is not compiled at all.
override FINE_DETAIL: bool = true;
override REFLECTIONS: bool = true;
override SHADOW_TAPS: i32 = 8;
override GAS_STEPS: i32 = 64;
override DUST_STEPS: i32 = 12;
override LANDSCAPE_SEGMENTS: u32 = 256u;
override LANDSCAPE_RINGS: u32 = 128u;

const UP = vec3f(0.0, 1.0, 0.0);
const POLE = vec3f(0.0, POLE_Y, POLE_Z);

fn screen_size() -> vec2f { return vec2f(vec2u(camera.width, camera.height)); }

// How many cells a pixel spans at a distance.
fn pixel_span(distance: f32) -> f32 { return distance / camera.focal_pixels; }

// The distances at which a ray from the eye enters and leaves a box. It misses if they are not in order.
fn through_box(ray: vec3f, low: vec3f, high: vec3f) -> vec2f {
    let step = 1.0 / select(ray, vec3f(1e-9), abs(ray) < vec3f(1e-9));
    let enters = min((low - camera.eye) * step, (high - camera.eye) * step);
    let leaves = max((low - camera.eye) * step, (high - camera.eye) * step);
    return vec2f(max(max(enters.x, enters.y), enters.z), min(min(leaves.x, leaves.y), leaves.z));
}

// The corners of the unit cube as a strip of 14 vertices, counter-clockwise from outside.
fn cube_corner(vertex: u32) -> vec3f {
    return vec3f((vec3u(0x287au, 0x02afu, 0x31e3u) >> vec3u(vertex)) & vec3u(1u));
}

fn screen_corner(vertex: u32) -> vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

// One triangle over the whole screen, at the depth of the sky.
@vertex
fn whole_screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) @invariant vec4f {
    return screen_corner(vertex);
}

struct Placed { @builtin(position) clip: vec4f, @location(0) place: vec2f }

// The same, with a place from 0 to 1 for a target of any size.
@vertex
fn placed_screen(@builtin(vertex_index) vertex: u32) -> Placed {
    let clip = screen_corner(vertex);
    return Placed(clip, clip.xy * vec2f(0.5, -0.5) + 0.5);
}
