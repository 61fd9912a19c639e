// Where a workgroup takes a column of chunks, `LINE_THREADS` threads take turns along it.
// From Rust: Column, GROUP_SIZE, LINE_THREADS, push_awake_chunks, push_awake_columns, push_struck_chunks.

import package::grid::addressing::{chunk_at, chunk_index, grid};
import package::grid::dirty::{DIRTY_FALL, DIRTY_FLOW, DIRTY_SLOPES, DIRTY_STEP, DIRTY_WIND, dirty, take_dirty};
import package::sim::row_flags::{IMPACT, is_lively};
import package::sim::tick::tick;

var<storage, read_write> last_awake: atomic<u32>;
var<storage, read_write> chunk_holds: array<u32>;

var<workgroup> lowest_due: atomic<i32>;
var<workgroup> highest_due: atomic<i32>;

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
        // What fell on the last tick may slide or flow on this one, even if nothing falls now.
        if is_due { atomicStore(&dirty[chunk], (word & ~DIRTY_FALL) | DIRTY_STEP | DIRTY_FLOW | DIRTY_SLOPES | DIRTY_WIND); }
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
    if length > 0 { push_awake_columns(Column(vec3i(i32(group.x), lowest, i32(group.y)), length, tick.index, array<u32, 3>())); }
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

// A chunk is stepped at each block offset that has not been tried since it was last disturbed.
@compute @workgroup_size(GROUP_SIZE)
fn wake_chunks(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunk_count { return; }
    let chunk = chunk_at(thread.x);
    if (chunk_holds[thread.x] & IMPACT) != 0u { push_struck_chunks(chunk); }
    if !take_dirty(thread.x, tick.offset_bit) && tick.wake_all == 0u { return; }
    let holds = held_around(chunk);
    if is_lively(holds, holds) || tick.is_unfiltered != 0u { push_awake_chunks(chunk); }
}
