// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::grid::addressing::{cell_numbered, column_numbered};
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::powder::hops::redeem;
import package::powder::sodden::sodden_of;

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let load = item_of(thread);
    let grain = cell_numbered(load.x);
    let goal = cell_numbered(load.y);
    if !redeem(column_numbered(load.z), goal.xz) { return; }
    let code = code_at(grain);
    let is_soaked = load.x == load.y;
    let other = select(code_at(goal), sodden_of(code), is_soaked);
    change_cell(grain, code, other);
    if !is_soaked { change_cell(goal, other, code); }
    mark_dirty(grain, grain);
    mark_dirty(goal, goal);
}
