// Where a workgroup takes a line of chunks, `LINE_THREADS` threads take turns along it.
// From Rust: Column, Stirred, ONE_POOLED, GROUP_SIZE, LINE_THREADS, push_awake_chunks, push_awake_columns, push_stirred_pools.

import package::bits::flag;
import package::grid::addressing::{CHUNK_SIDE, chunk_at, chunk_index, grid, is_stored};
import package::grid::dirty::{DIRTY_FALL, DIRTY_SPILL_X, DIRTY_SPILL_Z, DIRTY_STEP, dirty, take_dirty};
import package::random::hash_cell;
import package::sim::row_flags::{LANDED, POOL, WET, is_lively};
import package::sim::spill_flags::{HAS_CLIFF, mouth_flag, shore_flag, spill_flags, spill_watcher};
import package::sim::tick::tick;

var<storage, read> tallies: array<array<vec4u, 8>>;
var<storage, read_write> last_awake: atomic<u32>;
var<storage, read_write> chunk_holds: array<u32>;
// The serial number of the latest tick on which a chunk was awake near liquid.
var<storage, read_write> last_wet: atomic<u32>;

var<workgroup> lowest_due: atomic<i32>;
var<workgroup> highest_due: atomic<i32>;
var<workgroup> line_changes: atomic<u32>;

// The fall pass takes each column from its lowest changed chunk to its highest.
@compute @workgroup_size(LINE_THREADS)
fn wake_columns(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let height = i32(grid.chunks.y);
    if thread == 0u {
        atomicStore(&lowest_due, height);
        atomicStore(&highest_due, -1);
    }
    workgroupBarrier();
    for (var y = i32(thread); y < height; y += i32(LINE_THREADS)) {
        let chunk = chunk_index(vec3i(i32(group.x), y, i32(group.y)));
        let word = atomicLoad(&dirty[chunk]);
        let is_due = (word & DIRTY_FALL) != 0u;
        if (word & DIRTY_STEP) != 0u { atomicStore(&last_awake, tick.serial); }
        // What fell on the last tick may slide or spill on this one, even if nothing falls now.
        if is_due { atomicStore(&dirty[chunk], (word & ~DIRTY_FALL) | DIRTY_STEP | DIRTY_SPILL_X | DIRTY_SPILL_Z); }
        if is_due || tick.wake_all != 0u {
            chunk_holds[chunk] = 0u;
            atomicMin(&lowest_due, y);
            atomicMax(&highest_due, y);
        }
    }
    workgroupBarrier();
    if thread != 0u { return; }
    let lowest = atomicLoad(&lowest_due);
    let length = atomicLoad(&highest_due) + 1 - lowest;
    if length > 0 { push_awake_columns(Column(vec3i(i32(group.x), lowest, i32(group.y)), length)); }
}

// What the chunk's blocks may hold, those shifted into the chunks before it included.
fn held_around(chunk: vec3i) -> u32 {
    var holds = 0u;
    for (var corner = 0; corner < 8; corner++) {
        let back = (vec3i(corner) >> vec3u(0u, 1u, 2u)) & tick.offset;
        holds |= chunk_holds[chunk_index(max(chunk - back, vec3i(0)))];
    }
    return holds;
}

// Whether what happens in a chunk could reach a liquid.
fn is_near_liquid(chunk: vec3i) -> bool {
    var holds = 0u;
    for (var at = 0; at < 27; at++) {
        let near = chunk + vec3i(at, at / 3, at / 9) % 3 - 1;
        holds |= chunk_holds[chunk_index(clamp(near, vec3i(0), vec3i(grid.chunks) - 1))];
    }
    return (holds & WET) != 0u;
}

// A chunk is stepped at each block offset that has not been tried since it was last disturbed.
@compute @workgroup_size(GROUP_SIZE)
fn wake_chunks(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunk_count { return; }
    let chunk = chunk_at(thread.x);
    let is_awake = (atomicLoad(&dirty[thread.x]) & DIRTY_STEP) != 0u;
    if is_awake && atomicLoad(&last_wet) != tick.serial && is_near_liquid(chunk) { atomicStore(&last_wet, tick.serial); }
    if !take_dirty(thread.x, tick.offset_bit) && tick.wake_all == 0u { return; }
    let holds = held_around(chunk);
    if is_lively(holds, holds) || tick.is_unfiltered != 0u { push_awake_chunks(chunk); }
}

// A chunk in which more is falling than lying together is spray, which blocks deal with. The finer
// it is, the fewer turns it takes. It misses nothing, since what falls keeps it due.
fn is_worth_surveying(chunk: u32, is_due: bool) -> bool {
    let has_pool = is_due && (chunk_holds[chunk] & POOL) != 0u;
    var sums = vec4u(0u);
    for (var at = 0; has_pool && at < 8; at++) { sums += tallies[chunk][at]; }
    let tally = sums.x + sums.y + sums.z + sums.w;
    let pooled = tally / ONE_POOLED;
    let fell = tally % ONE_POOLED;
    return has_pool && (fell <= pooled || hash_cell(chunk_at(chunk), tick.salt) % (8u * fell) <= pooled);
}

// A shore depends on its whole line of chunks, and a mouth on any liquid that its pipe might reach.
@compute @workgroup_size(LINE_THREADS)
fn wake_pools(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let along = tick.spill_axis;
    let first = along.zyx * i32(group.x) + vec3i(0, i32(group.y), 0);
    // There are workgroups enough for either axis.
    let length = select(0, dot(vec3i(grid.chunks), along), is_stored(first * CHUNK_SIDE));
    if thread == 0u { atomicStore(&line_changes, 0u); }
    workgroupBarrier();
    for (var at = i32(thread); at < length; at += i32(LINE_THREADS)) {
        if (atomicLoad(&dirty[chunk_index(first + along * at)]) & spill_watcher()) != 0u { atomicStore(&line_changes, 1u); }
    }
    workgroupBarrier();
    let stale = (atomicLoad(&line_changes) * shore_flag()) | select(0u, mouth_flag(), atomicLoad(&last_wet) == tick.serial);
    // This misses no cliff: where the step sees one, something slides.
    if stale == 0u && tick.wake_all == 0u { return; }

    for (var at = i32(thread); at < length; at += i32(LINE_THREADS)) {
        let chunk = chunk_index(first + along * at);
        let flags = atomicLoad(&spill_flags[chunk]);
        let is_due = take_dirty(chunk, spill_watcher()) || (flags & stale) != 0u || tick.wake_all != 0u;
        let pools = select(0u, POOL, is_worth_surveying(chunk, is_due));
        let wanted = pools | flag(flags & HAS_CLIFF, LANDED);
        if wanted != 0u {
            atomicStore(&spill_flags[chunk], flags & ~(flag(pools, shore_flag() | mouth_flag()) | HAS_CLIFF));
            push_stirred_pools(Stirred(first + along * at, wanted));
        }
    }
}
