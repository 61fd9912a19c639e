// What every pass knows of the frame. Lengths are in cells.
// From Rust: SceneUniform, POLE_Y, POLE_Z.

import package::camera::camera;

var<uniform> scene: SceneUniform;
var linear_sampler: sampler;

// Set by the quality preset. A feature that is off is not compiled at all.
override FINE_DETAIL: bool;
override REFLECTIONS: bool;
override SHADOW_TAPS: i32;
override GAS_STEPS: i32;
override DUST_STEPS: i32;
override LANDSCAPE_SEGMENTS: u32;
override LANDSCAPE_RINGS: u32;

const UP = vec3f(0.0, 1.0, 0.0);
const POLE = vec3f(0.0, POLE_Y, POLE_Z);

fn screen_size() -> vec2f { return vec2f(vec2u(camera.width, camera.height)); }

// How many cells a pixel spans at a distance.
fn pixel_span(distance: f32) -> f32 { return distance / camera.focal_pixels; }

// A place or a direction on the ground, as its parts along the wind and across it.
fn along_and_across_wind(place: vec2f) -> vec2f {
    let wind = scene.wind_heading;
    return vec2f(dot(place, wind), dot(place, vec2f(-wind.y, wind.x)));
}

// The distances at which a ray from the eye enters and leaves a box. It misses if they are not in order.
fn through_box(ray: vec3f, low: vec3f, high: vec3f) -> vec2f {
    let step = 1.0 / select(ray, vec3f(1e-9), abs(ray) < vec3f(1e-9));
    let enters = min((low - camera.eye) * step, (high - camera.eye) * step);
    let leaves = max((low - camera.eye) * step, (high - camera.eye) * step);
    return vec2f(max(max(enters.x, enters.y), enters.z), min(min(leaves.x, leaves.y), leaves.z));
}
