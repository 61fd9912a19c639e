// From Rust: sloping_chunks, sloping_rows, reserve_sloping_rows.

import package::bits::{flag, without_lowest_bit};
import package::grid::addressing::{CHUNK_SIDE, NEXT_LAYER, UP, row_index};
import package::powder::path::NEAR_BARRIER;
import package::powder::repose::{SHORTEST_HOP, heading_of, hop_number, turn_of};
import package::sim::row_flags::{FLUID, LOOSE, SCATTERED};
import package::sim::stored_flags::{flags_at, row_flags};

// A thread takes half the height of one z.
@compute @workgroup_size(CHUNK_SIDE, 2)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let chunk = sloping_chunks.items[group.x];
    let lowest = chunk.xyz * CHUNK_SIDE + vec3i(0, 16 * i32(thread.y), i32(thread.x));
    let first = row_index(lowest);
    var above = flags_at(lowest + 16 * UP).holds;
    // A grain that is no part of a slope need only get off its perch.
    let excused = select(SCATTERED, 0u, hop_number() == SHORTEST_HOP);
    var loose = 0u;
    var open = 0u;
    var y = 16u;
    loop {
        y--;
        let holds = row_flags[first + y * NEXT_LAYER].holds;
        loose |= select(0u, 1u << y, (holds & LOOSE) != 0u && ((holds | above) & excused) == 0u);
        open |= flag((holds | above) & FLUID, 1u << y);
        above = holds;
        continuing { break if y == 0u; }
    }

    // A hole in a wall may be all that is open, and only the row beside shows that.
    for (var left = loose & ~open; left != 0u; left = without_lowest_bit(left)) {
        let origin = lowest + i32(firstTrailingBit(left)) * UP;
        let beside = flags_at(origin + heading_of(turn_of(origin)) * vec3i(CHUNK_SIDE, 0, 1)).holds;
        open |= flag(beside & FLUID, 1u << firstTrailingBit(left));
    }

    var left = loose & open;
    if left == 0u { return; }
    var slot = reserve_sloping_rows(countOneBits(left));
    loop {
        sloping_rows.items[slot] = (first + firstTrailingBit(left) * NEXT_LAYER) | flag(u32(chunk.w), NEAR_BARRIER);
        slot++;
        left = without_lowest_bit(left);
        continuing { break if left == 0u; }
    }
}
