// A small thing in motion, as a triangle that faces the eye and holds its streak.

import package::camera::camera;
import package::common::maths::square;
import package::common::scene::pixel_span;

// A streak is as long as the way that it goes in this many ticks.
const SHUTTER_TICKS = 2.0;

struct Streak {
    point: vec3f,
    // Across it and along it, within a circle of radius 1.
    place: vec2f,
    // How much larger it is drawn than the thing is.
    spread: f32,
}

// `velocity` is in cells a tick. It is never thinner than a pixel, or it would flicker.
fn streak_corner(corner: u32, centre: vec3f, radius: f32, velocity: vec3f) -> Streak {
    let ray = normalize(centre - camera.eye);
    let seen = velocity - ray * dot(velocity, ray);
    let across = normalize(cross(seen + vec3f(1e-4, 1e-3, 0.0), ray));
    let width = max(radius, 0.9 * pixel_span(distance(centre, camera.eye)));
    let reach = width + length(seen) * SHUTTER_TICKS / 2.0;
    let place = select(vec2f(1.732 * (f32(corner) * 2.0 - 1.0), -1.0), vec2f(0.0, 2.0), corner == 2u);
    let point = centre + across * place.x * width + cross(ray, across) * place.y * reach;
    return Streak(point, place, width * reach / square(radius));
}
