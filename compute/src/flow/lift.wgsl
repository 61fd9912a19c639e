// Putting a cell into a column. The thread must own all that lies over it.

import package::grid::cells::{change_cell, code_at};
import package::grid::row::EMPTY;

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
