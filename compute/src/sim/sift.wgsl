@group(0) @binding(auto) var<storage, read> notes: array<Note>;

// A chunk's items are listed side by side, so that the step reads memory in order.
var<workgroup> lively_count: atomic<u32>;
var<workgroup> first_slot: u32;

struct Sifted { is_lively: bool, blocks: vec4u }

// What the lower and the upper rows hold, and then what fell in each of the upper ones.
fn read_notes(at: vec4u) -> vec4u {
    let near = notes[at.z];
    let far = notes[at.w];
    return vec4u(notes[at.x].holds | notes[at.y].holds, near.holds | far.holds, near.fell, far.fell);
}

fn sift(corner: vec3i, shift: u32) -> Sifted {
    let at = block_rows(max(corner, vec3i(0)));
    let own = read_notes(at);
    var before = vec4u(0u);
    if shift != 0u && corner.x > 0 { before = read_notes(at - NEXT_CHUNK); }
    return Sifted(
        all(corner >= vec3i(0)) && is_lively(own.x | before.x, own.y | before.y),
        blocks_at(corner, borrow_planes(before, own, shift).zw),
    );
}

// Returns the next slot.
fn list(sifted: Sifted, is_even: bool, slot: u32) -> u32 {
    if sifted.is_lively {
        if is_even { even_blocks.items[slot] = sifted.blocks; } else { odd_blocks.items[slot] = sifted.blocks; }
    }
    return slot + u32(sifted.is_lively);
}

// A thread takes two layers of one slab, which lie together in memory.
@compute @workgroup_size(16, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let chunk = awake_chunks.items[group.x];
    let offset = clock.offset;
    let is_even = chunk.x % 2 == 0;
    let is_leader = all(thread == vec3u(0u));
    if is_leader { atomicStore(&lively_count, 0u); }
    workgroupBarrier();

    let corner = chunk * CHUNK_SIDE + vec3i(0, vec2i(thread.xy) * vec2i(2, 8) - offset.yz);
    let shift = u32(offset.x);
    let a = sift(corner, shift);
    let b = sift(corner + vec3i(0, 0, 2), shift);
    let c = sift(corner + vec3i(0, 0, 4), shift);
    let d = sift(corner + vec3i(0, 0, 6), shift);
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
