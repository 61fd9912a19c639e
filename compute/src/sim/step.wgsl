// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::grid::addressing::{NEXT_CHUNK, block_rows};
import package::grid::cells::{load_row, store_row};
import package::grid::dirty::{keep_awake, mark_rows_dirty};
import package::grid::row::{ALL, OUTSIDE, Row, row_of};
import package::random::hash;
import package::sim::blocks::{borrow_planes, corner_of, falling_in};
import package::sim::half::{Half, Mask, mix_halves};
import package::sim::movement::{Moved, drift, gates_at, sink};
import package::sim::react::react;
import package::sim::spill_flags::{HAS_CLIFF, spill_flags};
import package::sim::tick::tick;

// The four rows that sixteen blocks are made of.
struct Rows { low: Half, high: Half }

fn load_rows(at: vec4u) -> Rows {
    return Rows(Half(load_row(at.x), load_row(at.y)), Half(load_row(at.z), load_row(at.w)));
}

fn store_rows(at: vec4u, rows: Rows) {
    store_row(at.x, rows.low.near);
    store_row(at.y, rows.low.far);
    store_row(at.z, rows.high.near);
    store_row(at.w, rows.high.far);
}

fn borrow_row(before: Row, row: Row, shift: u32) -> Row {
    return Row(borrow_planes(before.low, row.low, shift), borrow_planes(before.high, row.high, shift));
}

fn borrow(before: Half, half: Half, shift: u32) -> Half {
    return Half(borrow_row(before.near, half.near, shift), borrow_row(before.far, half.far, shift));
}

fn shift_row(row: Row, left: u32, right: u32) -> Row {
    return Row((row.low << vec4u(left)) >> vec4u(right), (row.high << vec4u(left)) >> vec4u(right));
}

// `rows`, but with the masked cells of `moved` after it is shifted left and then right.
fn give_back(rows: Rows, moved: Moved, left: u32, right: u32, mask: u32) -> Rows {
    let low = Half(shift_row(moved.low.near, left, right), shift_row(moved.low.far, left, right));
    let high = Half(shift_row(moved.high.near, left, right), shift_row(moved.high.far, left, right));
    return Rows(mix_halves(rows.low, low, Mask(mask)), mix_halves(rows.high, high, Mask(mask)));
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let item = item_of(thread);
    let corner = corner_of(item);
    let at = block_rows(corner);
    let shift = u32(tick.offset.x);
    let origin = corner - vec3i(i32(shift), 0, 0);

    let borrows = shift != 0u && corner.x > 0;
    let outside = Half(row_of(OUTSIDE), row_of(OUTSIDE));
    var before = Rows(outside, outside);
    if borrows { before = load_rows(at - NEXT_CHUNK); }
    let rows = load_rows(at);

    var stream = hash(at.x ^ tick.salt);
    var blocks = Moved(borrow(before.low, rows.low, shift), borrow(before.high, rows.high, shift), 0u, 0u, false);
    blocks = drift(blocks, tick.drift, &stream);
    blocks = sink(blocks, falling_in(item), gates_at(origin + vec3i(0, 1, 0)), &stream);
    blocks = react(blocks, &stream);

    if blocks.did != 0u {
        if borrows { store_rows(at - NEXT_CHUNK, give_back(before, blocks, 31u, 0u, 1u << 31u)); }
        store_rows(at, give_back(rows, blocks, 0u, shift, ALL >> shift));
    }
    mark_rows_dirty(origin, origin + vec3i(0, 1, 1), blocks.did);
    if blocks.has_cliff { atomicOr(&spill_flags[at.w / NEXT_CHUNK], HAS_CLIFF); }
    if blocks.did == 0u && blocks.could != 0u { keep_awake(at.w / NEXT_CHUNK); }
}
