// What every pass knows of the frame. Lengths are in cells.
// From Rust: SceneUniform, POLE_Y, POLE_Z.

import package::camera::camera;

var<uniform> scene: SceneUniform;
var linear_sampler: sampler;

// Set by the quality preset. A feature that is off is not compiled at all.
override FINE_DETAIL: bool;
override REFLECTIONS: bool;
override TRACES_LEAVES: bool;
override SHADOW_TAPS: i32;
override GAS_STEPS: i32;
override DUST_STEPS: i32;
override LANDSCAPE_SEGMENTS: u32;
override LANDSCAPE_RINGS: u32;

const TICKS_PER_SEC = 60.0;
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

// How far outlines are smoothed at a distance, from 0 to 1. From afar their steps do not show.
fn outline_smoothing(distance: f32) -> f32 { return smoothstep(1.2, 2.4, 1.0 / pixel_span(distance)); }

// The distances at which a ray enters and leaves a box. It misses if they are not in order.
fn through_box_from(start: vec3f, ray: vec3f, low: vec3f, high: vec3f) -> vec2f {
    let step = 1.0 / select(ray, vec3f(1e-9), abs(ray) < vec3f(1e-9));
    let enters = min((low - start) * step, (high - start) * step);
    let leaves = max((low - start) * step, (high - start) * step);
    return vec2f(max(max(enters.x, enters.y), enters.z), min(min(leaves.x, leaves.y), leaves.z));
}

fn through_box(ray: vec3f, low: vec3f, high: vec3f) -> vec2f { return through_box_from(camera.eye, ray, low, high); }

// The same for all that is shown of the world, a little short at each end.
fn through_world(start: vec3f, ray: vec3f) -> vec2f {
    return through_box_from(start, ray, vec3f(camera.shown_min), vec3f(camera.shown_max)) + vec2f(0.01, -0.01);
}
