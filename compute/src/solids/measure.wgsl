// Labels each run with its body, and adds up that body's mass and extent.

import package::bits::highest_bit;
import package::grid::addressing::row_index;
import package::grid::cells::load_row;
import package::solids::matter::mass_of;
import package::solids::pieces::{pieces, reach_of};
import package::solids::runs::{GROUND, RUN_GROUP, body_of, cells_of, label_run, origin_of_run, piece_of, run_for};
import package::solids::tallies::{first_of_body, number_in};

fn add_moment(id: u32, axis: u32, moment: u32) {
    let before = atomicAdd(&pieces.items[id].piece.moments[axis].low, moment);
    if before + moment < before { atomicAdd(&pieces.items[id].piece.moments[axis].high, 1u); }
}

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let id = number_in(first_of_body(piece_of(run)));
    let heir = body_of(run);
    label_run(run, piece_of(run), id);
    if id == 0u { return; }

    let origin = origin_of_run(run);
    let cells = cells_of(run);
    let row = load_row(row_index(origin));
    let mass = mass_of(row, cells);
    if heir != 0u { atomicMax(&pieces.items[id].piece.heir, heir); }
    atomicAdd(&pieces.items[id].piece.mass, mass);
    atomicAdd(&pieces.items[id].piece.cell_count, countOneBits(cells));
    // In halves of a cell.
    let middle = vec3u(origin * 2) + vec3u(firstTrailingBit(cells) + highest_bit(cells), 0u, 0u);
    add_moment(id, 0u, mass * middle.x);
    add_moment(id, 1u, mass * middle.y);
    add_moment(id, 2u, mass * middle.z);
    for (var side = 0u; side < 6u; side++) {
        let reached = reach_of(origin, cells, side);
        if reached > atomicLoad(&pieces.items[id].piece.bounds[side]) { atomicMax(&pieces.items[id].piece.bounds[side], reached); }
    }
}
