var<storage, read_write> notes: array<ChunkNotes>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    let found = notes[chunk];
    // A chunk is listed once more after its gas has gone, to be wiped.
    let has_gas = u32(found.gas.x != 0u);
    if (has_gas | found.had_gas) != 0u { push_gassy_chunks(chunk); }
    notes[chunk].had_gas = has_gas;
    if found.lamp_radius > 0.0 { push_lamps(chunk); }
}
