// What a pixel sees first, be it opaque or see-through.

fn nearest_surface(position: vec2f) -> Surface {
    let ray = pixel_ray(position);
    let solid = solid_surface_at(vec2i(position), ray);
    let clear = clear_surface_at(vec2i(position), ray, solid.distance);
    if clear.found { return clear; }
    return solid;
}

// The distance to the nearest face or rod. The landscape is no part of the world.
fn depth_at(position: vec2f) -> f32 {
    let coat = coat_at(vec2i(position));
    return min(nearest_surface(position).distance, select(NOWHERE, coat.distance, coat.is_rod));
}
