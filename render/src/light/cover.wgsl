// What liquids and panes hide of the things that are blended over them.

import package::geometry::visibility::NOWHERE;

var clear_cover: texture_2d<f32>;

// The distance to a pixel's nearest see-through surface, or NOWHERE.
fn clear_distance_at(pixel: vec2i) -> f32 {
    let distance = textureLoad(clear_cover, pixel, 0).x;
    return select(NOWHERE, distance, distance > 0.0);
}

// The share that shows of something this far along a pixel's ray.
fn uncovered_at(pixel: vec2i, distance: f32) -> f32 {
    return select(1.0, textureLoad(clear_cover, pixel, 0).y, distance > clear_distance_at(pixel) * 1.002 + 0.5);
}
