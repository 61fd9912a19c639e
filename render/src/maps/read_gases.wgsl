// The gases, for the passes that march through them.
// From Rust: gassy_chunks.

import package::camera::camera;
import package::common::scene::{UP, scene};
import package::maps::read::summaries;
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_at};

var gas_body: texture_2d<f32>;
var gas_glow: texture_2d<f32>;

// Swirls carry a gas this many blocks from its cells.
const SWIRL = 1.1;
// A flame trails this many blocks below them.
const TRAIL = 1.2;
// Gas that has gathered under the top of the world billows this many cells over it, or it would look sawn off.
const BILLOW = 20.0;

struct GasBox { low: vec3f, high: vec3f, has_gas: bool }

// What can show of the gas in one of `gassy_chunks`.
fn gas_box(index: u32) -> GasBox {
    let chunk = gassy_chunks.items[index];
    let gas = summaries[chunk].gas;
    let origin = vec3f(chunk_at(chunk) * CHUNK_SIDE);
    let margin = scene.gas_block * (1.2 + SWIRL);
    let trail = UP * scene.gas_block * TRAIL;
    let low = max(origin + vec3f(firstTrailingBit(gas)) - margin - trail, vec3f(camera.shown_min));
    let high = min(origin + vec3f(32u - countLeadingZeros(gas)) + margin, vec3f(camera.shown_max));
    return GasBox(low, high, gas.x != 0u && all(low < high));
}
