// A word for each column.

import package::fixed::{ONE, pair, signed_halves};
import package::grid::addressing::column_number;

@if(!writes_drift) var<storage, read> wind_drift: array<u32>;
@if(writes_drift) var<storage, read_write> wind_drift: array<u32>;

struct Drift {
    // The smooth surface, less the cells. So whatever else moves a grain moves the surface too.
    extra: i32,
    // The sand that passed over it on the last step, up to four cells.
    flux: i32,
    // That flux, on the recent steps that took sand from it.
    loss: i32,
}

// A flux is kept in a byte.
const FLUX_STEP = ONE / 64;

fn pack_drift(drift: Drift) -> u32 {
    let bytes = min(vec2i(drift.flux, drift.loss) / FLUX_STEP, vec2i(255));
    return pair(clamp((drift.extra + 4) >> 3u, -0x7fff, 0x7fff), bytes.x | (bytes.y << 8u));
}

fn unpack_drift(word: u32) -> Drift {
    return Drift(signed_halves(word).x << 3u, i32((word >> 16u) & 0xffu) * FLUX_STEP, i32(word >> 24u) * FLUX_STEP);
}

// How much sand a column has lately lost to the wind: about 80 on a crest at 16 m/s, and at most 255.
fn loss_at(column: vec2i) -> i32 { return i32(wind_drift[min(column_number(column), arrayLength(&wind_drift) - 1u)] >> 24u); }
