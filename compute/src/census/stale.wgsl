// From Rust: GROUP_SIZE, push_stale_counts.

import package::grid::addressing::grid;
import package::grid::dirty::{DIRTY_CENSUS, take_dirty};

// A new census starts here and not by marking every chunk, which would wake the world.
var<storage, read_write> is_counted: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn list_stale_counts(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    if take_dirty(chunk, DIRTY_CENSUS) | (is_counted[chunk] == 0u) {
        is_counted[chunk] = 1u;
        push_stale_counts(chunk);
    }
}
