// From Rust: GROUP_SIZE, push_gassy_chunks, push_clear_chunks, push_wet_tiles.

import package::common::shapes::CUBE_VERTICES;
import package::maps::downsample::{ChunkSummary, dirty_chunks};
import package::maps::places::index_of_tile;
import package::maps::probes::probe_count;
import zandbak_compute::grid::addressing::{chunk_at, grid};

var<storage, read_write> summaries: array<ChunkSummary>;
// The arguments of draws that have a cube for each of `gassy_chunks`, and of `clear_chunks`.
var<storage, read_write> chunk_boxes: array<DrawArguments, 2>;
var<storage, read_write> listed_wet_tiles: array<atomic<u32>>;
var<storage, read_write> probe_groups: vec3u;

struct DrawArguments { vertex_count: u32, instance_count: atomic<u32>, firsts: vec2u }

@compute @workgroup_size(GROUP_SIZE)
fn list_contents(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    if chunk == 0u {
        chunk_boxes[0].vertex_count = CUBE_VERTICES;
        chunk_boxes[1].vertex_count = CUBE_VERTICES;
    }
    let found = summaries[chunk];
    // A chunk is listed once more after its gas has gone, to be wiped.
    let has_gas = u32(found.gas.x != 0u);
    if (has_gas | found.had_gas) != 0u {
        push_gassy_chunks(chunk);
        atomicAdd(&chunk_boxes[0].instance_count, 1u);
    }
    summaries[chunk].had_gas = has_gas;
    if any(found.clear_beams != vec2u()) {
        push_clear_chunks(chunk);
        atomicAdd(&chunk_boxes[1].instance_count, 1u);
    }
    let tile = chunk_at(chunk).xz;
    if (found.is_wet | found.was_wet) != 0u && atomicExchange(&listed_wet_tiles[index_of_tile(tile)], 1u) == 0u {
        push_wet_tiles(tile);
    }
    summaries[chunk].was_wet = found.is_wet;
    // The light is spread once more after the last glow has gone, to be wiped.
    if (found.glows | found.glowed) != 0u && dirty_chunks.count != 0u {
        probe_groups = vec3u((probe_count() + GROUP_SIZE - 1u) / GROUP_SIZE, 1u, 1u);
    }
    summaries[chunk].glowed = found.glows;
}
