// The camera, for the passes that shade.
// From Rust: CameraUniform.

var<uniform> camera: CameraUniform;

// The unit ray through a point of the image, such as a fragment's `position.xy`.
fn pixel_ray(pixel: vec2f) -> vec3f {
    return normalize((camera.heading_from_pixel * vec4f(pixel, 1.0, 0.0)).xyz);
}

fn clip_from_world(position: vec3f) -> vec4f {
    return camera.clip_from_relative * vec4f(position - camera.eye, 1.0);
}

// What the depth attachment holds for a point this far along a unit ray.
fn depth_along(ray: vec3f, distance: f32) -> f32 {
    return camera.near / (distance * dot(ray, camera.forward));
}

// Whether a cell is in the world, and not cut away.
fn is_shown(cell: vec3i) -> bool { return all(cell >= camera.shown_min) && all(cell < camera.shown_max); }
