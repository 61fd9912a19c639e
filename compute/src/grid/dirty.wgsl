// A word for each chunk, with a dirty bit for each pass that has yet to see its latest change.
// From Rust: BAND, DIRTY_STEP, DIRTY_FALL, DIRTY_RECHECK, DIRTY_FLOW, DIRTY_HEAT, DIRTY_SLOPES, DIRTY_WIND, DIRTY_SOLIDS, DIRTY_FACES, DIRTY_LIGHT, DIRTY_SNAPSHOT, DIRTY_CENSUS, DIRTY_SOURCES.

import package::bits::highest_bit;
import package::grid::addressing::{CHUNK_SIDE, chunk_index, chunk_of, grid};

var<storage, read_write> dirty: array<atomic<u32>>;

const LOWEST_BAND = 1u << countTrailingZeros(DIRTY_FALL);

// The bits of a chunk's bands that hold the layers from `low` to `high`, counted from its floor.
fn bands_between(low: i32, high: i32) -> u32 {
    let bands = vec2u(clamp(vec2i(low, high), vec2i(0), vec2i(CHUNK_SIDE - 1))) / u32(BAND);
    return ((2u << bands.y) - (1u << bands.x)) * LOWEST_BAND;
}

// A load is cheaper than an atomic that many threads want, and most find the bits set.
fn raise_dirty(chunk: u32, bits: u32) {
    if (bits & ~atomicLoad(&dirty[chunk])) != 0u { atomicOr(&dirty[chunk], bits); }
}

// Tells every pass that cells from `low` to `high`, inclusive, have changed. A chunk that only
// borders them hears of it too, since its blocks and faces depend on them.
fn mark_dirty(low: vec3i, high: vec3i) {
    let last = clamp(chunk_of(high + 1), vec3i(0), vec3i(grid.chunks) - 1);
    let first = clamp(chunk_of(low - 1), vec3i(0), last);
    var chunk = first;
    loop {
        let floor = chunk.y * CHUNK_SIDE;
        let is_in_line = all((chunk.xz >= chunk_of(low).xz) & (chunk.xz <= chunk_of(high).xz));
        raise_dirty(chunk_index(chunk), ~DIRTY_FALL | select(0u, bands_between(low.y - 1 - floor, high.y + 1 - floor), is_in_line));
        chunk.x += 1;
        if chunk.x > last.x { chunk = vec3i(first.x, chunk.y, chunk.z + 1); }
        if chunk.z > last.z { chunk = vec3i(first.x, chunk.y + 1, first.z); }
        continuing { break if chunk.y > last.y; }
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
fn keep_awake(chunk: u32) { raise_dirty(chunk, DIRTY_STEP); }

// Whether any of these bits was set for this chunk. They are cleared.
fn take_dirty(chunk: u32, bits: u32) -> bool {
    let due = (atomicLoad(&dirty[chunk]) & bits) != 0u;
    if due { atomicAnd(&dirty[chunk], ~bits); }
    return due;
}
