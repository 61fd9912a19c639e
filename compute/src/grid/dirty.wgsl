// A word for each chunk, with a dirty bit for each pass that has yet to see its latest change.
// From Rust: DIRTY_STEP, DIRTY_FALL, DIRTY_FLOW, DIRTY_HEAT, DIRTY_SLOPES, DIRTY_WIND, DIRTY_SOLIDS, DIRTY_FACES, DIRTY_LIGHT, DIRTY_SNAPSHOT, DIRTY_CENSUS, DIRTY_SOURCES.

import package::bits::highest_bit;
import package::grid::addressing::{chunk_index, chunk_of, grid};
import package::grid::row::ALL;

var<storage, read_write> dirty: array<atomic<u32>>;

// Tells every pass that cells from `low` to `high`, inclusive, have changed. A chunk that only
// borders them hears of it too, since its blocks and faces depend on them.
fn mark_dirty(low: vec3i, high: vec3i) {
    let first = max(chunk_of(low - 1), vec3i(0));
    let last = min(chunk_of(high + 1), vec3i(grid.chunks) - 1);
    var chunk = first;
    while chunk.y <= last.y {
        atomicStore(&dirty[chunk_index(chunk)], ALL);
        chunk.x += 1;
        if chunk.x > last.x { chunk = vec3i(first.x, chunk.y, chunk.z + 1); }
        if chunk.z > last.z { chunk = vec3i(first.x, chunk.y + 1, first.z); }
    }
}

// The same for the masked cells of the rows from `low` to `high`, whose bit 0 is at `low.x`.
fn mark_rows_dirty(low: vec3i, high: vec3i, mask: u32) {
    if mask != 0u {
        mark_dirty(
            vec3i(low.x + i32(firstTrailingBit(mask)), low.yz),
            vec3i(low.x + i32(highest_bit(mask)), high.yz),
        );
    }
}

// Something in this chunk could have changed, and only chance stopped it.
fn keep_awake(chunk: u32) { atomicOr(&dirty[chunk], DIRTY_STEP); }

// Whether any of these bits was set for this chunk. They are cleared.
fn take_dirty(chunk: u32, bits: u32) -> bool {
    let due = (atomicLoad(&dirty[chunk]) & bits) != 0u;
    if due { atomicAnd(&dirty[chunk], ~bits); }
    return due;
}
