// Putting a cell into a column. The thread must own all that lies over it.

import package::flow::strata::{SHADED, Stratum, has};
import package::grid::cells::{change_cell, code_at};
import package::grid::row::{EMPTY, SHADE_PLANES, class_of};
import package::random::hash_cell;

// The code of a cell that a stratum gains.
fn code_for(stratum: Stratum, cell: vec3i) -> u32 {
    let shaded = (class_of(stratum.code) << SHADE_PLANES) | (hash_cell(cell, 0u) % (1u << SHADE_PLANES));
    return select(stratum.code, shaded, has(stratum.density_and_traits, SHADED));
}

// Sets a cell, and gives what it was.
fn exchange(cell: vec3i, code: u32) -> u32 {
    let old = code_at(cell);
    change_cell(cell, old, code);
    return old;
}

// Puts a cell in, and lifts those over it as far as the first air, whose height it returns.
fn insert_cell(start: vec3i, code: u32) -> i32 {
    var carried = code;
    var cell = start - vec3i(0, 1, 0);
    loop {
        cell.y++;
        carried = exchange(cell, carried);
        continuing { break if carried == EMPTY; }
    }
    return cell.y;
}
