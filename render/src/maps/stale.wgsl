// From Rust: GROUP_SIZE, push_stale_tiles.

import package::maps::places::index_of_tile;
import zandbak_compute::grid::addressing::{chunk_at, grid};
import zandbak_compute::grid::dirty::{DIRTY_LIGHT, take_dirty};

var<storage, read_write> staleness: array<atomic<u32>>;
var<storage, read_write> listed_stale_tiles: array<atomic<u32>>;

// The flags in `staleness`.
const IS_MAPPED = 1u;
const IS_STALE = 2u;
// Something in it is falling, and can gain speed with no change to the cells.
const IS_RESTLESS = 4u;

@compute @workgroup_size(GROUP_SIZE)
fn find_stale_chunks(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    let is_stale = take_dirty(chunk, DIRTY_LIGHT) | ((atomicLoad(&staleness[chunk]) & ~IS_STALE) != IS_MAPPED);
    atomicStore(&staleness[chunk], IS_MAPPED | select(0u, IS_STALE, is_stale));
    let tile = chunk_at(chunk).xz;
    if is_stale && atomicExchange(&listed_stale_tiles[index_of_tile(tile)], 1u) == 0u { push_stale_tiles(tile); }
}
