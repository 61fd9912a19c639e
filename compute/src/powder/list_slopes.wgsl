// From Rust: sloping_chunks, sloping_rows, reserve_sloping_rows.

import package::bits::{flag, without_lowest_bit};
import package::grid::addressing::{CHUNK_SIDE, NEXT_LAYER, UP, is_stored, row_index};
import package::powder::repose::{heading_of, turn_of};
import package::sim::row_flags::{FLUID, LOOSE, RowFlags};

var<storage, read> row_flags: array<RowFlags>;

fn holds_at(cell: vec3i) -> u32 {
    let stored = is_stored(cell);
    return select(0u, row_flags[select(0u, row_index(cell), stored)].holds, stored);
}

// A thread takes half the height of one z.
@compute @workgroup_size(CHUNK_SIDE, 2)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let lowest = sloping_chunks.items[group.x] * CHUNK_SIDE + vec3i(0, 16 * i32(thread.y), i32(thread.x));
    let first = row_index(lowest);
    var above = holds_at(lowest + 16 * UP);
    var loose = 0u;
    var open = 0u;
    var y = 16u;
    loop {
        y--;
        let holds = row_flags[first + y * NEXT_LAYER].holds;
        loose |= flag(holds & LOOSE, 1u << y);
        open |= flag((holds | above) & FLUID, 1u << y);
        above = holds;
        continuing { break if y == 0u; }
    }

    // A hole in a wall may be all that is open, and only the row beside shows that.
    for (var left = loose & ~open; left != 0u; left = without_lowest_bit(left)) {
        let origin = lowest + i32(firstTrailingBit(left)) * UP;
        let beside = holds_at(origin + heading_of(turn_of(origin)) * vec3i(CHUNK_SIDE, 0, 1));
        open |= flag(beside & FLUID, 1u << firstTrailingBit(left));
    }

    var left = loose & open;
    if left == 0u { return; }
    var slot = reserve_sloping_rows(countOneBits(left));
    loop {
        sloping_rows.items[slot] = first + firstTrailingBit(left) * NEXT_LAYER;
        slot++;
        left = without_lowest_bit(left);
        continuing { break if left == 0u; }
    }
}
