// A single cell's temperature, for showing. `Temperatures::at` reads the same on the host.

import package::grid::addressing::bit_of;
import package::grid::cells::row_at;
import package::heat::field::{air_temperature, temperature_at};
import package::heat::properties::{conducts, stable_range};

// In whole °C.
fn temperature_of_cell(cell: vec3i) -> i32 {
    let row = row_at(cell);
    let bit = bit_of(cell);
    let range = stable_range(row, bit);
    return select(air_temperature(), clamp(temperature_at(cell), range.x, range.y), (conducts(row) & bit) != 0u);
}
