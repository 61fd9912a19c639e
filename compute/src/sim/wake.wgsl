@group(0) @binding(8) var<storage, read_write> next_to_fall: array<i32>;
@group(0) @binding(9) var<storage, read_write> last_awake: atomic<u32>;

// A chunk is stepped at each block offset that has not been tried since it was last disturbed.
@compute @workgroup_size(GROUP_SIZE)
fn wake_runs(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunks.y * grid.chunks.z { return; }
    let line = vec2i(vec2u(thread.x / grid.chunks.z, thread.x % grid.chunks.z));
    var length = 0;
    for (var x = 0; x <= i32(grid.chunks.x); x++) {
        var due = false;
        if x < i32(grid.chunks.x) {
            let chunk = chunk_index(vec3i(x, line));
            due = catch_up(chunk, clock.offset_bit) || clock.wake_all != 0u;
        }
        if !due && length > 0 { push_awake_runs(Run(vec3i(x - length, line), length)); }
        length = select(0, length + 1, due);
    }
}

// The fall pass marks chunks while it runs, so it reads this snapshot instead of `changes`.
@compute @workgroup_size(GROUP_SIZE)
fn wake_columns(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunks.x * grid.chunks.z { return; }
    let column = vec2i(vec2u(thread.x % grid.chunks.x, thread.x / grid.chunks.x));
    var next = i32(grid.chunks.y);
    var pending = 0u;
    for (var y = next - 1; y >= 0; y--) {
        let chunk = chunk_index(vec3i(column.x, y, column.y));
        pending |= atomicLoad(&changes[chunk]);
        if catch_up(chunk, WATCH_FALL) || clock.wake_all != 0u {
            next = y;
            atomicAnd(&liquid_flags[chunk], ~HAS_POOL);
        }
        next_to_fall[chunk] = next;
    }
    if next < i32(grid.chunks.y) { push_awake_columns(column); }
    if (pending & WATCH_STEP) != 0u { atomicStore(&last_awake, clock.serial); }
}

// A shore depends on its whole line of chunks, and a mouth on wherever its pipe leads.
@compute @workgroup_size(GROUP_SIZE)
fn wake_pools(@builtin(global_invocation_id) thread: vec3u) {
    let along = clock.spill_axis;
    let across = along.zyx;
    let length = dot(vec3i(grid.chunks), along);
    let lines = dot(vec3i(grid.chunks), across);
    let y = i32(thread.x) / lines;
    if y >= i32(grid.chunks.y) { return; }
    let first = across * (i32(thread.x) % lines) + vec3i(0, y, 0);

    var line_changes = 0u;
    for (var at = 0; at < length; at++) { line_changes |= atomicLoad(&changes[chunk_index(first + along * at)]); }
    let stale = select(0u, shore_flag(), (line_changes & spill_watcher()) != 0u)
        | select(0u, mouth_flag(), atomicLoad(&last_awake) == clock.serial);

    for (var at = 0; at < length; at++) {
        let chunk = chunk_index(first + along * at);
        let flags = atomicLoad(&liquid_flags[chunk]);
        let due = catch_up(chunk, spill_watcher()) || (flags & stale) != 0u || clock.wake_all != 0u;
        if due && (flags & HAS_POOL) != 0u {
            atomicAnd(&liquid_flags[chunk], ~(shore_flag() | mouth_flag()));
            push_stirred_pools(first + along * at);
        }
    }
}
