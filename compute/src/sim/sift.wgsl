@group(0) @binding(9) var<storage, read> notes: array<Note>;

// What the lower and the upper rows hold.
fn held_in(at: vec4u) -> vec2u {
    return vec2u(notes[at.x].holds | notes[at.y].holds, notes[at.z].holds | notes[at.w].holds);
}

// Threads take pairs of rows in the order that they lie in memory.
@compute @workgroup_size(4, 16, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let chunk = awake_chunks.items[group.x];
    let pair = vec3i(vec3u(0u, thread.y, thread.z * 4u + thread.x));
    let offset = clock.offset;
    let corner = chunk * CHUNK_SIDE + pair * 2 - vec3i(0, offset.yz);
    if any(corner < vec3i(0)) { return; }

    let at = block_rows(corner);
    var holds = held_in(at);
    if offset.x != 0 && chunk.x > 0 { holds |= held_in(at - NEXT_CHUNK); }
    if !is_lively(holds.x, holds.y) { return; }
    if chunk.x % 2 == 0 { push_even_blocks(corner); } else { push_odd_blocks(corner); }
}
