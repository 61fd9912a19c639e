// What a pixel sees first, be it opaque or see-through.

import package::camera::pixel_ray;
import package::gbuffer::surface::surface_at;
import package::geometry::visibility::{Hit, NOWHERE, clear_hit_at, solid_hit_at};

fn nearest_hit(position: vec2f) -> Hit {
    let ray = pixel_ray(position);
    let solid = solid_hit_at(vec2i(position), ray);
    let clear = clear_hit_at(vec2i(position), ray, solid.distance);
    if clear.found { return clear; }
    return solid;
}

// The distance to the nearest face or rod. The landscape is no part of the world.
fn depth_at(position: vec2f) -> f32 {
    let surface = surface_at(vec2i(position));
    return min(nearest_hit(position).distance, select(NOWHERE, surface.distance, surface.is_rod));
}
