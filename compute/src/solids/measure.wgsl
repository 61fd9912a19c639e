// Labels each run with its body, and adds up that body's mass and extent.
// From Rust: push_contact_runs.

import package::grid::addressing::row_index;
import package::grid::cells::load_row;
import package::solids::matter::mass_of;
import package::solids::pieces::{add_moments, pieces, reach_of};
import package::solids::runs::{GROUND, RUN_GROUP, body_of, cells_of, origin_of_run, piece_of, run_for, set_body};
import package::solids::tallies::{TOUCHED, first_of_body, has_flag, number_in};

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let first = first_of_body(piece_of(run));
    let id = number_in(first);
    let heir = body_of(run);
    set_body(run, id);
    if id == 0u { return; }
    if has_flag(run, TOUCHED) { push_contact_runs(run); }

    let origin = origin_of_run(run);
    let cells = cells_of(run);
    let row = load_row(row_index(origin));
    let mass = mass_of(row, cells);
    if first != piece_of(run) { atomicStore(&pieces.items[id].piece.is_stack, 1u); }
    if heir != 0u { atomicMax(&pieces.items[id].piece.heir, heir); }
    atomicAdd(&pieces.items[id].piece.mass, mass);
    atomicAdd(&pieces.items[id].piece.cell_count, countOneBits(cells));
    add_moments(id, origin, cells, mass);
    for (var side = 0u; side < 6u; side++) {
        let reached = reach_of(origin, cells, side);
        if reached > atomicLoad(&pieces.items[id].piece.bounds[side]) { atomicMax(&pieces.items[id].piece.bounds[side], reached); }
    }
}
