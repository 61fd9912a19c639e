// The world's edge, as the landscape around it must meet it.
// From Rust: Rim, RIM_SAMPLES.

import zandbak_compute::grid::addressing::grid;

var<storage, read> rim: Rim;

// A point of the edge, for `along` from 0 to 1.
fn rim_place(along: f32) -> vec2f {
    let turn = fract(along) * 4.0;
    let unit = vec2f(min(turn, 3.0 - turn), min(turn - 1.0, 4.0 - turn));
    return saturate(unit) * vec2f(grid.size.xz);
}
