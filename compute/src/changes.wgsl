// From Rust: GROUP_SIZE.

import package::grid::dirty::{DIRTY_SNAPSHOT, take_dirty};

var<storage, read_write> changed: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk < arrayLength(&changed) && take_dirty(chunk, DIRTY_SNAPSHOT) { changed[chunk] = 1u; }
}
