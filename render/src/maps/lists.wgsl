// From Rust: GROUP_SIZE, push_gassy_chunks, push_lamps.

import package::common::shapes::CUBE_VERTICES;
import package::maps::downsample::ChunkSummary;
import zandbak_compute::grid::addressing::grid;

var<storage, read_write> summaries: array<ChunkSummary>;
// The arguments of a draw that has a cube for each of `gassy_chunks`.
var<storage, read_write> gas_boxes: DrawArguments;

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
    if found.lamp_radius > 0.0 { push_lamps(chunk); }
}
