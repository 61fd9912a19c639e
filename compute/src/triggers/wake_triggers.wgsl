// From Rust: GROUP_SIZE, push_trigger_chunks.

import package::grid::addressing::{chunk_at, grid};
import package::grid::dirty::{DIRTY_STEP, dirty};
import package::sim::tick::tick;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunk_count { return; }
    if (atomicLoad(&dirty[thread.x]) & DIRTY_STEP) != 0u || tick.wake_all != 0u { push_trigger_chunks(chunk_at(thread.x)); }
}
