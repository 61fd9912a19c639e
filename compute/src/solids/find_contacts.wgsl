// Finds what each body stands on, leans on, carries and lies in, from the few runs that touch anything.
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::bits::{flag, without_lowest_bit};
import package::grid::addressing::{UP, bit_of, row_index};
import package::grid::cells::{load_row, row_at};
import package::materials::phases::{is_liquid, is_powder};
import package::solids::beds::{descent_from, is_descending, leaning_on, next_bed};
import package::solids::matter::{ABOVE, BELOW, direction_of, mass_of, neighbours_of, origin_of};
import package::solids::pieces::{add_moments, bound_of, pieces, reach};
import package::solids::runs::{GROUND, body_of, cells_of, first_touch, origin_of_run, piece_of, runs_at};
import package::solids::stance::{CORNERS, WAYS, corner_at, edge_at, way_of};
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

// What is loose and far lighter than a body would only be pushed along.
fn can_prop(id: u32, run: u32) -> bool {
    return piece_of(run) == GROUND || atomicLoad(&pieces.items[body_of(run)].piece.mass) > atomicLoad(&pieces.items[id].piece.mass) / 4u;
}

// The masked cells of a row are beside the body, and lie on something else.
fn note_braces(id: u32, way: u32, origin: vec3i, cells: u32) {
    let powder = cells & is_powder(row_at(origin));
    if powder != 0u {
        atomicMax(&pieces.items[id].piece.banks[way], u32(origin.y) + 1u);
        atomicAdd(&pieces.items[id].piece.bank_areas[way], countOneBits(powder));
    }
    if powder != cells && can_prop(id, first_touch(runs_at(origin), cells & ~powder).run) {
        atomicMax(&pieces.items[id].piece.props[way], u32(origin.y) + 1u);
    }
}

// A hull that sinks gets liquid under its cargo, which still bears on it as it settles.
fn weigh_cargo(id: u32, origin: vec3i, cells: u32) {
    let rim = bound_of(id, ABOVE);
    var open = cells;
    for (var over = origin + UP; open != 0u; over.y++) {
        let row = row_at(over);
        let heaped = open & is_powder(row);
        open = heaped | select(0u, open & is_liquid(row), over.y <= rim);
        if heaped == 0u { continue; }
        let mass = mass_of(row, heaped);
        atomicAdd(&pieces.items[id].piece.cargo, mass);
        add_moments(id, over, heaped, mass);
    }
}

// The masked cells of a row have powder or a seam on one side.
fn note_leaning(id: u32, first: u32, origin: vec3i, cells: u32, side: u32) {
    var leaning = cells;
    var next = origin + direction_of(side);
    if side % 3u == 0u {
        // Only the run's end has such a neighbour, which may be in the next row.
        next.x += i32(firstTrailingBit(leaning));
        leaning = bit_of(next);
    }
    let borne = borne_by_others(origin_of(next), leaning, first);
    if borne == 0u { return; }
    if side != BELOW {
        note_braces(id, way_of(side), origin_of(next), borne);
        return;
    }
    for (var corner = 0u; corner < CORNERS; corner++) {
        if corner < WAYS { atomicMax(&pieces.items[id].piece.footing[corner], edge_at(origin, borne, corner)); }
        atomicMax(&pieces.items[id].piece.corners[corner], corner_at(origin, borne, corner));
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
    let cells = cells_of(run);
    var wet = vec2u(0u);
    var sides = 0u;
    for (var side = 0u; side < 6u; side++) {
        let neighbours = neighbours_of(row, origin, side);
        let y = origin.y + direction_of(side).y;
        if (cells & is_liquid(neighbours)) != 0u { wet = max(wet, vec2u(reach(y, BELOW), reach(y, ABOVE))); }
        if side != ABOVE { sides |= flag(cells & leaning_on(neighbours, origin, side), 1u << side); }
    }
    if wet.x != 0u {
        atomicMax(&pieces.items[id].piece.wet[0], wet.x);
        atomicMax(&pieces.items[id].piece.wet[1], wet.y);
    }
    // Few sides lean, and these turns are dear, so each thread takes only its own.
    for (; sides != 0u; sides = without_lowest_bit(sides)) {
        let side = firstTrailingBit(sides);
        note_leaning(id, first, origin, cells & leaning_on(neighbours_of(row, origin, side), origin, side), side);
    }
    weigh_cargo(id, origin, cells);
}
