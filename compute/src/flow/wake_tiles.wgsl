// From Rust: GROUP_SIZE, push_stale_chunks, push_stirred_tiles.

import package::flow::dozing::is_dozing;
import package::flow::subtiles::subtiles_near;
import package::flow::tiles::{CROWDED, Tile, WET_SUBTILES};
import package::grid::addressing::{chunk_index, grid};
import package::grid::dirty::{DIRTY_FLOW, take_dirty};
import package::grid::tiles::{chunk_in, tile_at, tile_count, tile_index};
import package::sim::row_flags::POOL;
import package::sim::tick::tick;

var<storage, read> chunk_holds: array<u32>;
var<storage, read> flow_tile_flags: array<u32>;
var<storage, read_write> flow_tiles: array<Tile>;

// A crowded tile is looked at again after this many ticks.
const CROWDED_TICKS = 16u;

// The liquids that have landed in a tile or next to it, and its subtiles that are near liquid.
fn pooled_around(tile: vec2i) -> vec2u {
    var found = vec2u(0u);
    for (var at = 0; at < 9; at++) {
        let other = clamp(tile + vec2i(at % 3, at / 3) - 1, vec2i(0), vec2i(grid.chunks.xz) - 1);
        let index = tile_index(other);
        let wet = flow_tiles[index].pools | (flow_tile_flags[index] / WET_SUBTILES);
        found |= vec2u(flow_tiles[index].pooled, subtiles_near(wet, other - tile));
    }
    return found;
}

// It may say yes where there is none: `count_gaps` finds out exactly.
fn may_hold_pool(tile: vec2i) -> bool {
    var holds = 0u;
    for (var y = 0; y < i32(grid.chunks.y); y++) { holds |= chunk_holds[chunk_index(chunk_in(tile, y))]; }
    return (holds & POOL) != 0u || tick.is_unfiltered != 0u;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= tile_count() { return; }
    let tile = tile_at(thread.x);
    let flags = flow_tile_flags[thread.x];
    if is_dozing(flags, tick.index) { return; }
    if (flags & CROWDED) != 0u && tick.index % CROWDED_TICKS != 0u { return; }
    let around = pooled_around(tile);
    let near = vec2u(flow_tiles[thread.x].near, flow_tiles[thread.x].subtiles);
    if (around.x | near.x) == 0u && !may_hold_pool(tile) { return; }

    // Its phases may still have false floors in them.
    let is_stale = flow_tiles[thread.x].pumped != 0u || tick.wake_all != 0u;
    var is_stirred = flags != 0u || any(around != near);
    for (var y = 0; y < i32(grid.chunks.y); y++) {
        if take_dirty(chunk_index(chunk_in(tile, y)), DIRTY_FLOW) || is_stale {
            push_stale_chunks(chunk_in(tile, y));
            is_stirred = true;
        }
    }
    if is_stirred { push_stirred_tiles(vec4u(thread.x, around, near.y)); }
}
