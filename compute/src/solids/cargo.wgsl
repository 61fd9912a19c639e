// Powder or liquid between two parts of a body, one over the other, goes up and down with it.

import package::grid::cells::code_at;
import package::grid::row::row_of;
import package::materials::phases::falls;
import package::solids::bodies::Body;
import package::solids::matter::bit_of;
import package::solids::runs::{record_of, solid_runs};

// The first cell from this one on that is neither, or is beyond the body. `way` is up, down or level.
fn past_cargo(body: Body, start: vec3i, way: vec3i) -> vec3i {
    var cell = start;
    while way.y != 0 && cell.y - body.offset.y > body.low.y && cell.y - body.offset.y < body.high.y && falls(row_of(code_at(cell))) != 0u {
        cell += way;
    }
    return cell;
}

fn is_pressing(run: u32, surveyed: vec3i) -> bool {
    return (atomicLoad(&solid_runs.items[record_of(run)].pressing) & bit_of(surveyed)) != 0u;
}
