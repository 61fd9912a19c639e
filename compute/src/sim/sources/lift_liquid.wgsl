// A thread for each column in which a source found liquid to push aside. It can only push it up,
// and only if there is air above; the flow then spreads it.
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::flow::fixed::halves;
import package::flow::lift::insert_cell;
import package::flow::liquids::AIR;
import package::grid::cells::code_at;
import package::grid::dirty::mark_dirty;
import package::grid::row::row_of;
import package::materials::phases::is_mobile;
import package::sim::sources::source::{lift_index, lifts};

// Whether there is air over a cell, with nothing solid between.
fn is_under_air(start: vec3i) -> bool {
    var cell = start;
    var code = AIR;
    loop {
        cell.y++;
        code = code_at(cell);
        continuing { break if code == AIR || is_mobile(row_of(code)) == 0u; }
    }
    return code == AIR;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let column = halves(item_of(thread));
    let height_and_code = halves(atomicExchange(&lifts[lift_index(column)], 0u));
    let cell = vec3i(column.x, height_and_code.x - 1, column.y);
    if is_under_air(cell) { mark_dirty(cell, vec3i(cell.x, insert_cell(cell, u32(height_and_code.y)), cell.z)); }
}
