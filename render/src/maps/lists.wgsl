// From Rust: GROUP_SIZE, push_gassy_chunks.

import package::common::shapes::CUBE_VERTICES;
import package::maps::downsample::{ChunkSummary, dirty_chunks};
import package::maps::probes::probe_count;
import zandbak_compute::grid::addressing::grid;

var<storage, read_write> summaries: array<ChunkSummary>;
// The arguments of a draw that has a cube for each of `gassy_chunks`.
var<storage, read_write> gas_boxes: DrawArguments;
var<storage, read_write> probe_groups: vec3u;

struct DrawArguments { vertex_count: u32, instance_count: atomic<u32> }

@compute @workgroup_size(GROUP_SIZE)
fn list_gases_and_lamps(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    if chunk == 0u { gas_boxes.vertex_count = CUBE_VERTICES; }
    let found = summaries[chunk];
    // A chunk is listed once more after its gas has gone, to be wiped.
    let has_gas = u32(found.gas.x != 0u);
    if (has_gas | found.had_gas) != 0u {
        push_gassy_chunks(chunk);
        atomicAdd(&gas_boxes.instance_count, 1u);
    }
    summaries[chunk].had_gas = has_gas;
    // The light is spread once more after the last glow has gone, to be wiped.
    if (found.glows | found.glowed) != 0u && dirty_chunks.count != 0u {
        probe_groups = vec3u((probe_count() + GROUP_SIZE - 1u) / GROUP_SIZE, 1u, 1u);
    }
    summaries[chunk].glowed = found.glows;
}
