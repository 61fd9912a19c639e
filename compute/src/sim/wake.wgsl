// From Rust: Column, GROUP_SIZE, LINE_THREADS, push_awake_chunks, push_awake_columns, push_struck_chunks.

import package::bits::{flag, highest_bit, union_of};
import package::grid::addressing::{CHUNK_SIDE, chunk_at, chunk_index, grid};
import package::grid::dirty::{
    BAND, DIRTY_FALL, DIRTY_FLOW, DIRTY_RECHECK, DIRTY_SLOPES, DIRTY_STEP, DIRTY_WIND, LOWEST_BAND, dirty, take_dirty,
};
import package::grid::tiles::{cell_in, chunk_in, tile_at, tile_count};
import package::sim::row_flags::{IMPACT, band_holds_index, is_lively};
import package::sim::tick::tick;

var<storage, read_write> last_awake: atomic<u32>;
var<storage, read_write> chunk_holds: array<u32>;

var<workgroup> due_layers: array<vec2i, GROUP_SIZE>;

const NO_LAYER = 0x7fffffff;

// The due bands will say anew what they hold.
fn forget_holds(chunk: u32, due: u32) {
    let first = band_holds_index(chunk, 0u);
    let old = vec4u(chunk_holds[first], chunk_holds[first + 1u], chunk_holds[first + 2u], chunk_holds[first + 3u]);
    let kept = select(vec4u(0u), old, (vec4u(due) & vec4u(1u, 2u, 4u, 8u)) == vec4u(0u));
    chunk_holds[first] = kept.x;
    chunk_holds[first + 1u] = kept.y;
    chunk_holds[first + 2u] = kept.z;
    chunk_holds[first + 3u] = kept.w;
    chunk_holds[chunk] = union_of(kept);
}

// Takes the fall's bits of the chunks from `lowest` up, LINE_THREADS apart. It gives the layers that
// are due, from the lowest to just over the highest.
fn take_bands(lowest: vec3i) -> vec2i {
    let forced = flag(tick.wake_all, DIRTY_FALL);
    var changed = vec2i(NO_LAYER, 0);
    var all_bits = 0u;
    var chunk = lowest;
    for (; chunk.y < i32(grid.chunks.y); chunk.y += i32(LINE_THREADS)) {
        let word = atomicLoad(&dirty[chunk_index(chunk)]) | forced;
        if (word & (DIRTY_FALL | DIRTY_RECHECK)) != 0u { changed = vec2i(min(changed.x, chunk.y), chunk.y + 1); }
        all_bits |= word;
    }
    if (all_bits & DIRTY_STEP) != 0u { atomicStore(&last_awake, tick.serial); }

    // A loop of its own, which a world at rest does not pay for on lavapipe.
    var due = vec2i(NO_LAYER, 0);
    for (chunk.y = changed.x; chunk.y < changed.y; chunk.y += i32(LINE_THREADS)) {
        let index = chunk_index(chunk);
        let word = atomicLoad(&dirty[index]);
        let again = flag(word & DIRTY_RECHECK, DIRTY_STEP | DIRTY_FLOW | DIRTY_SLOPES | DIRTY_WIND);
        atomicStore(&dirty[index], (word & ~(DIRTY_FALL | DIRTY_RECHECK)) | again);
        let bands = (word | forced) / LOWEST_BAND;
        if bands != 0u {
            forget_holds(index, bands);
            let layers = chunk.y * CHUNK_SIDE + vec2i(vec2u(firstTrailingBit(bands), highest_bit(bands) + 1u)) * BAND;
            due = vec2i(min(due.x, layers.x), layers.y);
        }
    }
    return due;
}

// The fall pass takes each column from its lowest changed band to its highest.
@compute @workgroup_size(LINE_THREADS, GROUP_SIZE / LINE_THREADS)
fn wake_columns(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) place: u32) {
    let tile = tile_at(thread.y);
    var due = vec2i(NO_LAYER, 0);
    if thread.y < tile_count() { due = take_bands(chunk_in(tile, i32(thread.x))); }
    if LINE_THREADS > 1u {
        due_layers[place] = due;
        workgroupBarrier();
        for (var other = place + 1u; other % LINE_THREADS != 0u; other++) {
            due = vec2i(min(due.x, due_layers[other].x), max(due.y, due_layers[other].y));
        }
    }
    if thread.x == 0u && due.y != 0 { push_awake_columns(Column(cell_in(tile * CHUNK_SIDE, due.x), due.y, tick.index, array<u32, 3>())); }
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
