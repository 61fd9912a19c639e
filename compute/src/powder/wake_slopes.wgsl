// From Rust: GROUP_SIZE, push_sloping_chunks.

import package::bits::flag;
import package::grid::addressing::{UP, chunk_at, chunk_index, grid};
import package::grid::dirty::{DIRTY_SLOPES, dirty, keep_awake, take_dirty};
import package::grid::row::ALL;
import package::sim::row_flags::{BARRIER, FLUID, LOOSE};
import package::sim::tick::tick;

var<storage, read> chunk_holds: array<u32>;
// For each chunk, a bit for each of the 32 ticks in which its rows go through their hops.
var<storage, read_write> untried_hops: array<u32>;

// Hops reach into the nine chunks around this one, and into those below them.
fn within_reach(chunk: vec3i, nth: i32) -> vec2u {
    let other = clamp(chunk + vec3i(nth % 3 - 1, 0, nth / 3 - 1), vec3i(0), vec3i(grid.chunks) - 1);
    return vec2u(chunk_index(other), chunk_index(max(other - UP, vec3i(0))));
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.chunk_count { return; }
    // Neighbours read each other's dirty bit, so there are two: each is cleared on the tick after it is read.
    let lower_bit = DIRTY_SLOPES & (DIRTY_SLOPES >> 1u);
    let dirty_bit = lower_bit << (tick.serial & 1u);
    _ = take_dirty(thread.x, DIRTY_SLOPES ^ dirty_bit);

    let chunk = chunk_at(thread.x);
    let is_loose = (chunk_holds[thread.x] & LOOSE) != 0u;
    var changes = 0u;
    for (var nth = select(9, 0, is_loose); nth < 9; nth++) {
        let others = within_reach(chunk, nth);
        changes |= atomicLoad(&dirty[others.x]) | atomicLoad(&dirty[others.y]);
    }
    if !is_loose { return; }

    let untried = untried_hops[thread.x] | flag(changes & dirty_bit, ALL);
    let now = 1u << (tick.index % 32u);
    untried_hops[thread.x] = untried & ~now;
    if untried != 0u { keep_awake(thread.x); }
    if (untried & now) == 0u && tick.wake_all == 0u { return; }

    var holds = flag(tick.is_unfiltered, BARRIER | FLUID);
    for (var nth = 0; nth < 9; nth++) {
        let others = within_reach(chunk, nth);
        holds |= chunk_holds[others.x] | chunk_holds[others.y];
    }
    // In the depths of a bed, no row lies open.
    let over = chunk_holds[chunk_index(min(chunk + UP, vec3i(grid.chunks) - 1))];
    if ((holds | over) & FLUID) != 0u { push_sloping_chunks(vec4i(chunk, i32((holds & BARRIER) != 0u))); }
}
