// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::bits::without_lowest_bit;
import package::grid::addressing::{CHUNK_ROWS, CHUNK_SIDE, UP, origin_of_row};
import package::grid::cells::{load_row, row_at, strip_at};
import package::grid::dirty::{DIRTY_SLOPES, raise_dirty};
import package::grid::row::{Row, code_in, row_of, same_class};
import package::materials::phases::{is_fluid, is_liquid, is_powder, slides};
import package::powder::path::{NEAR_BARRIER, gives_way, straddling, with_clear_way};
import package::powder::propose::propose;
import package::powder::repose::{heading_of, hop_of, turn_of};
import package::sim::stored_flags::row_flags;

// Grains in a liquid may be a clump that is still sinking, unless this many cells bear them.
const FOOTING = 4;

// Which of the cells of `row` have a fluid one step along `heading`.
fn fluid_ahead(row: Row, origin: vec3i, heading: vec3i) -> u32 {
    let own = is_fluid(row);
    let next = is_fluid(row_at(origin + heading * vec3i(CHUNK_SIDE, 0, 1)));
    return select(select(next, straddling(own, next, 1), heading.x > 0), straddling(next, own, -1), heading.x < 0);
}

// The grains that may go: the top of each stack, and the top of what a hole in a wall lays bare.
fn bare_grains(row: Row, origin: vec3i, heading: vec3i) -> u32 {
    let above = row_at(origin + UP);
    let face_goes_on = slides(above) & fluid_ahead(above, origin + UP, heading);
    let bare = is_fluid(above) | (fluid_ahead(row, origin, heading) & ~face_goes_on);
    return bare & slides(row) & ~gives_way(row_at(origin - UP), row);
}

// Those of the masked grains, all of one class, that have room at the end of this hop.
fn unstable(origin: vec3i, grains: u32, code: u32, hop: vec3i) -> u32 {
    let goals = strip_at(origin + hop, grains);
    var free = grains & gives_way(goals, row_of(code));
    var submerged = free & is_liquid(goals);
    for (var depth = 2; depth <= FOOTING && submerged != 0u; depth++) {
        let under = row_at(origin - depth * UP);
        free &= ~(submerged & is_fluid(under));
        submerged &= is_powder(under);
    }
    return free;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let index = item_of(thread) & ~NEAR_BARRIER;
    let is_near_barrier = index != item_of(thread);
    let origin = origin_of_row(index);
    let turn = turn_of(origin);
    let row = load_row(index);
    var left = bare_grains(row, origin, heading_of(turn)) & ~row_flags[index].fell;
    if left == 0u { return; }
    loop {
        let code = code_in(row, firstTrailingBit(left));
        let alike = left & same_class(row, row_of(code));
        let hop = hop_of(code, turn);
        var going = unstable(origin, alike, code, hop);
        if is_near_barrier { going = with_clear_way(origin, going, hop); }
        // A hop that loses to another has to be tried again.
        if going != 0u { raise_dirty(index / CHUNK_ROWS, DIRTY_SLOPES); }
        for (; going != 0u; going = without_lowest_bit(going)) { propose(origin + vec3i(i32(firstTrailingBit(going)), 0, 0), hop); }
        left &= ~alike;
        continuing { break if left == 0u; }
    }
}
