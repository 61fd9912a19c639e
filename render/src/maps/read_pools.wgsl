// The surface of the highest liquid in each column, for the passes that shade it.

import package::maps::read::map_at;

var pool_levels: texture_2d<f32>;
var pool_currents: texture_2d<f32>;

// Its height is 0 where there is no see-through liquid.
struct Pool { height: f32, coverage: f32, foam: f32 }

fn pool_at(place: vec2f) -> Pool {
    let texel = map_at(pool_levels, place);
    return Pool(texel.x + texel.y, texel.z, texel.w);
}

// The velocity is in cells a second.
struct Current { slope: vec2f, velocity: vec2f }

fn current_at(place: vec2f) -> Current {
    let texel = map_at(pool_currents, place);
    return Current(texel.xy, texel.zw);
}
