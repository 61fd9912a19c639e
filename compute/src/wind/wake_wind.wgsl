// From Rust: GROUP_SIZE, push_unsurveyed_tiles, push_airy_chunks.

import package::grid::addressing::{chunk_index, grid};
import package::grid::dirty::{DIRTY_WIND, take_dirty};
import package::grid::tiles::{chunk_in, tile_at, tile_count};
import package::sim::row_flags::RESTLESS;
import package::sim::tick::tick;

var<storage, read> chunk_holds: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= tile_count() { return; }
    let has_all = tick.wake_all != 0u;
    var is_changed = has_all;
    for (var y = 0; y < i32(grid.chunks.y); y++) {
        let chunk = chunk_in(tile_at(thread.x), y);
        let index = chunk_index(chunk);
        // Whatever is falling keeps its chunk dirty.
        let is_dirty = take_dirty(index, DIRTY_WIND);
        let has_gas = (chunk_holds[index] & RESTLESS) != 0u && tick.wind.gas_chance != 0u;
        if (is_dirty || has_gas || has_all) && any(tick.wind.blown != vec2i(0)) { push_airy_chunks(chunk); }
        is_changed = is_changed || is_dirty;
    }
    if is_changed { push_unsurveyed_tiles(thread.x); }
}
