// Putting a cell into a column and taking one out. The thread must own all that lies over it.

import package::flow::liquids::AIR;
import package::grid::cells::{change_cell, code_at};

// Takes a cell out, lets those over it drop up to `top`, and leaves air there.
fn remove_cell(start: vec3i, top: i32) {
    var carried = AIR;
    var cell = vec3i(start.x, top, start.z);
    loop {
        cell.y--;
        let old = code_at(cell);
        change_cell(cell, old, carried);
        carried = old;
        continuing { break if cell.y <= start.y; }
    }
}

// Puts a cell in, and lifts those over it as far as the first air, whose height it returns.
fn insert_cell(start: vec3i, code: u32) -> i32 {
    var carried = code;
    var cell = start - vec3i(0, 1, 0);
    loop {
        cell.y++;
        let old = code_at(cell);
        change_cell(cell, old, carried);
        carried = old;
        continuing { break if carried == AIR; }
    }
    return cell.y;
}
