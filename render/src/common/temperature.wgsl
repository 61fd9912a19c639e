// A single cell's temperature, as `Temperatures::at` reads it on the host.
//
// What is at rest takes the scene's air. The field's own is that of the last step of heat, which may be
// some ticks old, or yet to come.

import package::common::scene::scene;
import zandbak_compute::grid::addressing::bit_of;
import zandbak_compute::grid::cells::row_at;
import zandbak_compute::heat::field::temperature_at;
import zandbak_compute::heat::properties::{conducts, stable_range};

// In whole °C.
fn temperature_of_cell(cell: vec3i) -> i32 {
    let row = row_at(cell);
    let bit = bit_of(cell);
    let range = stable_range(row, bit);
    return select(scene.air, clamp(temperature_at(cell, scene.air), range.x, range.y), (conducts(row) & bit) != 0u);
}
