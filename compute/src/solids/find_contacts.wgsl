// Finds what each body stands on, leans on and lies in, from the few runs that touch anything.
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::grid::addressing::{bit_of, row_index};
import package::grid::cells::load_row;
import package::grid::row::Row;
import package::materials::phases::is_liquid;
import package::solids::beds::{descent_from, is_descending, leaning_on, next_bed};
import package::solids::matter::{ABOVE, BELOW, direction_of, neighbours_of, origin_of};
import package::solids::pieces::{pieces, reach, reach_of};
import package::solids::runs::{body_of, cells_of, origin_of_run, piece_of};
import package::solids::tallies::first_of_body;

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

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let run = item_of(thread);
    let id = body_of(run);
    let origin = origin_of_run(run);
    let row = load_row(row_index(origin));
    let first = first_of_body(piece_of(run));
    for (var side = 0u; side < 6u && id != 0u; side++) { note_contacts(id, first, row, origin, cells_of(run), side); }
}
