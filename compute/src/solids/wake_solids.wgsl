// Lists the chunks that have changed since the last look.
// From Rust: push_changed_chunks.

import package::grid::addressing::{chunk_at, grid};
import package::grid::dirty::{DIRTY_SOLIDS, take_dirty};
import package::solids::runs::RUN_GROUP;

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x < grid.chunk_count && take_dirty(thread.x, DIRTY_SOLIDS) { push_changed_chunks(chunk_at(thread.x)); }
}
