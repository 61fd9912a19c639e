// From Rust: GROUP_SIZE, push_cliff_chunks.

import package::grid::addressing::{chunk_at, grid};
import package::sim::tick::tick;

var<storage, read> last_cliff: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x < grid.chunk_count && last_cliff[thread.x] == tick.serial { push_cliff_chunks(chunk_at(thread.x)); }
}
