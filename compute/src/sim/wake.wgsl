@group(0) @binding(8) var<storage, read_write> next_to_fall: array<i32>;
@group(0) @binding(9) var<storage, read_write> last_awake: atomic<u32>;
@group(0) @binding(10) var<storage, read> tallies: array<array<vec2u, 32>>;

// A chunk is stepped at each block offset that has not been tried since it was last disturbed.
@compute @workgroup_size(GROUP_SIZE)
fn wake_chunks(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunk_count { return; }
    if catch_up(thread.x, clock.offset_bit) || clock.wake_all != 0u { push_awake_chunks(chunk_at(thread.x)); }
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
        let word = atomicLoad(&changes[chunk]);
        let is_due = (word & WATCH_FALL) != 0u;
        pending |= word;
        // What fell on the last tick may slide or spill on this one, even if nothing falls now.
        if is_due { atomicStore(&changes[chunk], (word & ~WATCH_FALL) | WATCH_STEP | WATCH_SPILL_X | WATCH_SPILL_Z); }
        if is_due || clock.wake_all != 0u { next = y; }
        next_to_fall[chunk] = next;
    }
    if next < i32(grid.chunks.y) { push_awake_columns(column); }
    if (pending & WATCH_STEP) != 0u { atomicStore(&last_awake, clock.serial); }
}

// A chunk in which more is falling than lying is mostly spray, and takes one turn in eight. It
// misses nothing, since what falls keeps it due.
fn is_worth_surveying(chunk: u32, is_due: bool) -> bool {
    var tally = vec2u(0u);
    for (var z = 0; is_due && z < CHUNK_SIDE; z++) { tally += tallies[chunk][z]; }
    return tally.y > 0u && (tally.x <= tally.y || hash(chunk ^ clock.salt) % 8u == 0u);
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
        if is_worth_surveying(chunk, due) {
            atomicAnd(&liquid_flags[chunk], ~(shore_flag() | mouth_flag()));
            push_stirred_pools(first + along * at);
        }
    }
}
