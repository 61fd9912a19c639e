// From Rust: GROUP_SIZE, push_dirty_chunks, push_dirty_columns.

import package::maps::downsample::ChunkSummary;
import zandbak_compute::grid::addressing::{chunk_at, chunk_index, grid};
import zandbak_compute::grid::dirty::{DIRTY_LIGHT, take_dirty};

var<storage, read_write> summaries: array<ChunkSummary>;
var<storage, read_write> listed_columns: array<atomic<u32>>;

// Smoothing carries a change in the ground into the neighbouring columns of chunks.
fn list_columns_around(chunk: vec3i) {
    for (var at = 0; at < 9; at++) {
        let column = clamp(chunk.xz + vec2i(at % 3, at / 3) - 1, vec2i(0), vec2i(grid.chunks.xz) - 1);
        if atomicExchange(&listed_columns[chunk_index(vec3i(column.x, 0, column.y))], 1u) == 0u {
            push_dirty_columns(column);
        }
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn list_dirty_chunks(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    if take_dirty(chunk, DIRTY_LIGHT) | (summaries[chunk].is_mapped == 0u) {
        summaries[chunk].is_mapped = 1u;
        push_dirty_chunks(chunk);
        list_columns_around(chunk_at(chunk));
    }
}
