// The Margolus step. The world is cut into blocks of 2x2x2 cells, a block changes only within itself,
// and the cut shifts by a cell from tick to tick. A thread takes four rows, which are sixteen blocks:
//
//                        the row before │ the thread's own row                       x ──►
//                                  ┌────┼────┬─────────┬─────────┬ ─ ─ ┬─────────┐
//     high half   far   (y+1, z+1) │ 31 │  0 │  1    2 │  3    4 │     │ 29   30 │ 31
//                 near  (y+1, z)   │ 31 │  0 │  1    2 │  3    4 │     │ 29   30 │ 31   lent to the
//     low half    far   (y,   z+1) │ 31 │  0 │  1    2 │  3    4 │     │ 29   30 │ 31   next chunk
//                 near  (y,   z)   │ 31 │  0 │  1    2 │  3    4 │     │ 29   30 │ 31
//                                  └────┴────┴─────────┴─────────┴ ─ ─ ┴─────────┘
//                                    block 0   block 1   block 2         block 15
//
// That is with a shift of 1 along x: each row is moved up a bit, and borrows the last cell of the row
// before it. With no shift, block n is cells 2n and 2n + 1. Either way the rules see block n in bits 2n
// and 2n + 1 of four rows, and answer for all sixteen blocks at once: drift, then sink, then react.
//
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::grid::addressing::{CHUNK_ROWS, rows_to_previous_chunk};
import package::grid::cells::{load_row, store_row};
import package::grid::dirty::{keep_awake, mark_rows_dirty};
import package::grid::row::{ALL, OUTSIDE, Row, flipped, mix_rows, row_of, shifted_down, shifted_up};
import package::random::hash_cell;
import package::sim::blocks::{block_rows, corner_of, falling_in};
import package::sim::half::Half;
import package::sim::movement::{Moved, drift, gates_at, sink};
import package::sim::react::react;
import package::sim::tick::tick;

// One of the four rows: as the grid has it, and as the blocks see it.
struct Gathered { lender: Row, own: Row, in_blocks: Row }

fn gather(index: u32, shift: u32, borrows: bool) -> Gathered {
    var lender = row_of(OUTSIDE);
    if borrows { lender = load_row(index - rows_to_previous_chunk()); }
    let own = load_row(index);
    return Gathered(lender, own, flipped(shifted_up(own, shift), shifted_down(lender, 31u), shift));
}

// A row as it was before the step. A CPU, whose loads are dear, has kept it. A GPU, whose registers
// are, finds it again in its cache.
fn as_it_was(index: u32, kept: Row) -> Row {
    @if(cpu) return kept;
    @if(!cpu) return load_row(index);
}

fn scatter(index: u32, row: Gathered, stepped: Row, shift: u32, borrows: bool) {
    let lender = index - rows_to_previous_chunk();
    if borrows { store_row(lender, mix_rows(as_it_was(lender, row.lender), shifted_up(stepped, 31u), 1u << 31u)); }
    store_row(index, mix_rows(as_it_was(index, row.own), shifted_down(stepped, shift), ALL >> shift));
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
    let low_near = gather(at.x, shift, borrows);
    let low_far = gather(at.y, shift, borrows);
    let high_near = gather(at.z, shift, borrows);
    let high_far = gather(at.w, shift, borrows);
    let low = Half(low_near.in_blocks, low_far.in_blocks);
    let high = Half(high_near.in_blocks, high_far.in_blocks);

    var stream = hash_cell(corner, tick.salt);
    var blocks = Moved(low, high, 0u, 0u);
    blocks = drift(blocks, tick.drift, &stream);
    blocks = sink(blocks, falling_in(item), gates_at(origin + vec3i(0, 1, 0)), &stream);
    blocks = react(blocks, &stream);

    // With no filter, a rule that forgets to say what it did is found out.
    if blocks.did != 0u || tick.is_unfiltered != 0u {
        scatter(at.x, low_near, blocks.low.near, shift, borrows);
        scatter(at.y, low_far, blocks.low.far, shift, borrows);
        scatter(at.z, high_near, blocks.high.near, shift, borrows);
        scatter(at.w, high_far, blocks.high.far, shift, borrows);
    }
    let chunk = at.w / CHUNK_ROWS;
    mark_rows_dirty(origin, origin + vec3i(0, 1, 1), blocks.did);
    if blocks.did == 0u && blocks.could != 0u { keep_awake(chunk); }
}
