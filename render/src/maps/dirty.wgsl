// From Rust: GROUP_SIZE, push_dirty_chunks, push_dirty_columns.

import package::maps::places::{index_of_tile, tile_around};
import package::maps::stale::IS_STALE;
import zandbak_compute::grid::addressing::{chunk_at, grid};

var<storage, read> staleness: array<u32>;
var<storage, read_write> listed_columns: array<atomic<u32>>;

@compute @workgroup_size(GROUP_SIZE)
fn list_dirty_chunks(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count || (staleness[chunk] & IS_STALE) == 0u { return; }
    push_dirty_chunks(chunk);
    // Smoothing carries a change in the ground into the neighbouring tiles.
    for (var at = 0; at < 9; at++) {
        let tile = tile_around(chunk_at(chunk).xz, at);
        if atomicExchange(&listed_columns[index_of_tile(tile)], 1u) == 0u { push_dirty_columns(tile); }
    }
}
