@group(0) @binding(auto) var<storage, read> pool: PoolState;
@group(0) @binding(auto) var<storage, read_write> ages: array<u32>;
@group(0) @binding(auto) var<storage, read_write> contents: array<Contents>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    let due = catch_up(chunk, WATCH_FACES) || pool.is_current == 0u;
    ages[chunk] = select(min(ages[chunk], 0xfffeu) + 1u, 0u, due);
    if due {
        var blank = Contents();
        blank.was_opaque = contents[chunk].opaque.x;
        contents[chunk] = blank;
        push_changed_chunks(chunk);
    }
}
