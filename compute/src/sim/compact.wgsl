// From Rust: awake_chunks, even_blocks, odd_blocks, reserve_even_blocks, reserve_odd_blocks.

import package::grid::addressing::{CHUNK_SIDE, rows_to_previous_chunk};
import package::sim::blocks::{block_rows, blocks_at, borrow_masks};
import package::sim::row_flags::is_lively;
import package::sim::stored_flags::row_flags;
import package::sim::tick::tick;

// A chunk's items are listed side by side, so that the step reads memory in order.
var<workgroup> lively_count: atomic<u32>;
var<workgroup> first_slot: u32;

struct Candidate { is_lively: bool, blocks: vec4u }

// What the lower and the upper rows hold, and then what fell in each of the upper ones.
fn read_flags(at: vec4u) -> vec4u {
    let near = row_flags[at.z];
    let far = row_flags[at.w];
    return vec4u(row_flags[at.x].holds | row_flags[at.y].holds, near.holds | far.holds, near.fell, far.fell);
}

fn examine(corner: vec3i, shift: u32) -> Candidate {
    let at = block_rows(max(corner, vec3i(0)));
    let own = read_flags(at);
    var before = vec4u(0u);
    if shift != 0u && corner.x > 0 { before = read_flags(at - rows_to_previous_chunk()); }
    return Candidate(
        all(corner >= vec3i(0)) && (is_lively(own.x | before.x, own.y | before.y) || tick.is_unfiltered != 0u),
        blocks_at(corner, borrow_masks(before.zw, own.zw, shift)),
    );
}

// Returns the next slot.
fn list(candidate: Candidate, is_even: bool, slot: u32) -> u32 {
    if candidate.is_lively {
        if is_even { even_blocks.items[slot] = candidate.blocks; } else { odd_blocks.items[slot] = candidate.blocks; }
    }
    return slot + u32(candidate.is_lively);
}

// A thread takes two layers of one slab, which lie together in memory.
@compute @workgroup_size(16, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let chunk = awake_chunks.items[group.x];
    let offset = tick.offset;
    let is_even = (chunk.x & 1) == 0;
    let is_leader = all(thread == vec3u(0u));
    if is_leader { atomicStore(&lively_count, 0u); }
    workgroupBarrier();

    let corner = chunk * CHUNK_SIDE + vec3i(0, vec2i(thread.xy) * vec2i(2, 8) - offset.yz);
    let shift = u32(offset.x);
    let a = examine(corner, shift);
    let b = examine(corner + vec3i(0, 0, 2), shift);
    let c = examine(corner + vec3i(0, 0, 4), shift);
    let d = examine(corner + vec3i(0, 0, 6), shift);
    let count = u32(a.is_lively) + u32(b.is_lively) + u32(c.is_lively) + u32(d.is_lively);
    var rank = 0u;
    if count != 0u { rank = atomicAdd(&lively_count, count); }
    workgroupBarrier();

    if is_leader {
        let total = atomicLoad(&lively_count);
        if is_even { first_slot = reserve_even_blocks(total); } else { first_slot = reserve_odd_blocks(total); }
    }
    workgroupBarrier();
    _ = list(d, is_even, list(c, is_even, list(b, is_even, list(a, is_even, first_slot + rank))));
}
