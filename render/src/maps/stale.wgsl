var<storage, read_write> notes: array<ChunkNotes>;
var<storage, read_write> listed_columns: array<atomic<u32>>;

// Smoothing carries a change in the ground into the neighbouring columns of chunks.
fn list_columns_around(chunk: vec3i) {
    for (var at = 0; at < 9; at++) {
        let column = clamp(chunk.xz + vec2i(at % 3, at / 3) - 1, vec2i(0), vec2i(grid.chunks.xz) - 1);
        if atomicExchange(&listed_columns[chunk_index(vec3i(column.x, 0, column.y))], 1u) == 0u {
            push_stale_columns(column);
        }
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    if take_dirty(chunk, DIRTY_LIGHT) | (notes[chunk].is_surveyed == 0u) {
        notes[chunk].is_surveyed = 1u;
        push_stale_chunks(chunk);
        list_columns_around(chunk_at(chunk));
    }
}
