// From Rust: LIST_GROUP_SIZE, has_item, item_of, push_steep_rows.

import package::grid::addressing::origin_of_row;
import package::grid::cells::{load_row, strip_at};
import package::grid::row::{code_in, row_of, same_class};
import package::materials::phases::slides;
import package::powder::path::{NEAR_BARRIER, gives_way};
import package::powder::repose::{hop_of, turn_of};
import package::sim::stored_flags::row_flags;

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let item = item_of(thread);
    let index = item & ~NEAR_BARRIER;
    let origin = origin_of_row(index);
    let row = load_row(index);
    let loose = slides(row) & ~row_flags[index].fell;
    let code = code_in(row, firstTrailingBit(loose) & 31u);
    let alike = same_class(row, row_of(code));
    // Another powder has other hops, and is left to the next pass.
    let goals = strip_at(origin + hop_of(code, turn_of(origin)), loose);
    if (loose & (~alike | gives_way(goals, row))) != 0u { push_steep_rows(item); }
}
