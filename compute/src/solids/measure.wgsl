// Adds up each body's mass and extent, and finds what it stands on, leans on and lies in.

import package::bits::highest_bit;
import package::grid::addressing::row_index;
import package::grid::cells::load_row;
import package::grid::row::Row;
import package::materials::phases::is_liquid;
import package::solids::beds::{descent_from, is_descending, leaning_on, next_bed};
import package::solids::matter::{ABOVE, BELOW, bit_of, direction_of, mass_of, neighbours_of, origin_of};
import package::solids::pieces::{pieces, reach};
import package::solids::runs::{GROUND, RUN_GROUP, body_of, cells_of, label_run, origin_of_run, piece_of, run_for};
import package::solids::tallies::{TOUCHED, first_of_body, has_flag, number_in};

fn add_moment(id: u32, axis: u32, moment: u32) {
    let before = atomicAdd(&pieces.items[id].piece.moments[axis].low, moment);
    if before + moment < before { atomicAdd(&pieces.items[id].piece.moments[axis].high, 1u); }
}

// How far some cells of a row reach towards one side.
fn reach_of(origin: vec3i, cells: u32, side: u32) -> u32 {
    let x = select(firstTrailingBit(cells), highest_bit(cells), side >= 3u);
    return reach(dot(origin + vec3i(i32(x), 0, 0), abs(direction_of(side))), side);
}

// Those of the masked cells of a row that are, or lie on, something other than this body.
fn borne_by_others(origin: vec3i, cells: u32, first: u32) -> u32 {
    var borne = 0u;
    var descent = descent_from(origin, cells);
    while is_descending(descent) {
        let bed = next_bed(&descent);
        if first_of_body(piece_of(bed.run)) != first { borne |= bed.cells; }
    }
    return borne;
}

fn note_contacts(id: u32, first: u32, row: Row, origin: vec3i, cells: u32, side: u32) {
    if (cells & is_liquid(neighbours_of(row, origin, side))) != 0u {
        let y = origin.y + direction_of(side).y;
        atomicMax(&pieces.items[id].piece.wet[0], reach(y, BELOW));
        atomicMax(&pieces.items[id].piece.wet[1], reach(y, ABOVE));
    }
    let is_braced_higher = side != BELOW && atomicLoad(&pieces.items[id].piece.braces[side]) > u32(origin.y);
    if side == ABOVE || is_braced_higher { return; }
    var leaning = cells & leaning_on(row, origin, side);
    var next = origin + direction_of(side);
    if side % 3u == 0u && leaning != 0u {
        // Only the run's end has such a neighbour, which may be in the next row.
        next.x += i32(firstTrailingBit(leaning));
        leaning = bit_of(next);
    }
    let borne = borne_by_others(origin_of(next), leaning, first);
    if borne == 0u { return; }
    if side != BELOW {
        atomicMax(&pieces.items[id].piece.braces[side], u32(origin.y) + 1u);
        return;
    }
    for (var edge = 0u; edge < 6u; edge++) {
        atomicMax(&pieces.items[id].piece.footing[edge], (reach_of(origin, borne, edge) << 16u) | reach(origin.y, BELOW));
    }
}

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let run = run_for(thread);
    if run == GROUND { return; }
    let first = first_of_body(piece_of(run));
    let id = number_in(first);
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
    for (var side = select(6u, 0u, has_flag(run, TOUCHED)); side < 6u; side++) { note_contacts(id, first, row, origin, cells, side); }
}
