// Lists the runs of the bodies that move, and crumbles the necks that snap and the specks that nothing bears.
// From Rust: push_tipping_runs.

import package::bits::without_lowest_bit;
import package::blast::breakage::broken;
import package::grid::addressing::row_index;
import package::grid::cells::{change_cell, load_row};
import package::grid::dirty::mark_rows_dirty;
import package::grid::row::code_in;
import package::solids::bodies::{list_if_moving, solid_bodies};
import package::solids::runs::{GROUND, RUN_GROUP, body_of, cells_of, origin_of_run, run_for};
import package::solids::tallies::crumbles;

fn crumble(run: u32) {
    let origin = origin_of_run(run);
    let row = load_row(row_index(origin));
    for (var left = cells_of(run); left != 0u; left = without_lowest_bit(left)) {
        let x = firstTrailingBit(left);
        change_cell(origin + vec3i(i32(x), 0, 0), code_in(row, x), broken(code_in(row, x)));
    }
    mark_rows_dirty(origin, origin, cells_of(run));
}

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    if crumbles(run) { crumble(run); }
    if solid_bodies.items[body_of(run)].body.is_trying != 0u { push_tipping_runs(run); }
    list_if_moving(run);
}
