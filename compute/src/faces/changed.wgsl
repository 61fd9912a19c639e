// From Rust: GROUP_SIZE, push_changed_chunks.

import package::faces::candidates::Contents;
import package::faces::mesh::PoolState;
import package::grid::addressing::grid;
import package::grid::dirty::{DIRTY_FACES, take_dirty};

var<storage, read> pool: PoolState;
var<storage, read_write> ages: array<u32>;
var<storage, read_write> contents: array<Contents>;

@compute @workgroup_size(GROUP_SIZE)
fn list_changed_chunks(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    let due = take_dirty(chunk, DIRTY_FACES) || pool.is_current == 0u;
    ages[chunk] = select(min(ages[chunk], 0xfffeu) + 1u, 0u, due);
    if due {
        var blank = Contents();
        blank.was_opaque = contents[chunk].opaque.x;
        contents[chunk] = blank;
        push_changed_chunks(chunk);
    }
}
