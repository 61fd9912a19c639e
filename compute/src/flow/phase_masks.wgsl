// Reading a column's phases, 32 cells of its height at a time.
// From Rust: PhaseChunk, Summary.

import package::bits::flag;
import package::flow::tiles::{TILE_COLUMNS, place_in_tile};
import package::grid::addressing::{CHUNK_SIDE, chunk_index, chunk_of};
import package::grid::row::ALL;
import package::grid::tiles::cell_in;
import package::octet::{StoredOctet, StoredPair, pack_pair, unpack_octet, unpack_pair};

// A `PhaseChunk`, in as few loads as can be.
struct StoredChunk { summary: StoredOctet, columns: array<StoredPair, TILE_COLUMNS> }

@if(writes_phases) var<storage, read_write> phase_chunks: array<StoredChunk>;
@if(!writes_phases) var<storage, read> phase_chunks: array<StoredChunk>;

// Sets of phases.
const GAS = 1u;
const POWDER = 2u;
const LIQUID = 4u;
const SOLID = 8u;

// A bit for each cell, with bit 0 at the lowest. A solid is in both.
struct Phases { firm: u32, dense: u32 }

fn phase_chunk_of(column: vec2i, y: i32) -> u32 { return chunk_index(chunk_of(cell_in(column, y))); }

fn summary_of(chunk: u32) -> Summary {
    let words = unpack_octet(phase_chunks[chunk].summary);
    return Summary(words.low.x, words.low.y, words.low.z, words.low.w, words.high.x, words.high.y, words.high.z, words.high.w);
}

// Those of the chunk that holds `y`.
fn phases_at(column: vec2i, y: i32) -> Phases {
    let words = unpack_pair(phase_chunks[phase_chunk_of(column, y)].columns[place_in_tile(column)]);
    return Phases((words[0] & 0xffffu) | (words[1] << 16u), (words[0] >> 16u) | (words[1] & 0xffff0000u));
}

// It lasts until the chunk is transposed again.
@if(writes_phases)
fn make_solid(column: vec2i, y: i32) {
    let bits = select(vec2u(0u), vec2u(0x10001u << u32(y & 15)), vec2i(y & 16) == vec2i(0, 16));
    phase_chunks[phase_chunk_of(column, y)].columns[place_in_tile(column)] |= pack_pair(bits);
}

fn cells_of(phases: Phases, wanted: u32) -> u32 {
    return flag(wanted & GAS, ~phases.firm & ~phases.dense) | flag(wanted & POWDER, phases.firm & ~phases.dense)
        | flag(wanted & LIQUID, ~phases.firm & phases.dense) | flag(wanted & SOLID, phases.firm & phases.dense);
}

fn chunk_floor(y: i32) -> i32 { return y & -CHUNK_SIDE; }

// The cells of `y`'s chunk from it up to `limit`.
fn cells_from(y: i32, limit: i32) -> u32 {
    let height = limit - chunk_floor(y);
    return (ALL << u32(y - chunk_floor(y))) & select((1u << u32(height & 31)) - 1u, ALL, height >= CHUNK_SIDE);
}

// The lowest cell of these phases from `start` up, or `limit`.
fn find_up(column: vec2i, start: i32, limit: i32, wanted: u32) -> i32 {
    var y = min(start, limit - 1);
    let skipped = select(ALL, 0u, start < limit);
    var found = 0u;
    loop {
        found = cells_of(phases_at(column, y), wanted) & cells_from(y, limit) & ~skipped;
        y = chunk_floor(y) + i32(countTrailingZeros(found));
        continuing { break if found != 0u || y >= limit; }
    }
    return min(y, limit);
}

// The height just over the highest cell of these phases under `start`, or `limit`, which is lower.
fn find_down(column: vec2i, start: i32, limit: i32, wanted: u32) -> i32 {
    var y = start;
    var found = 0u;
    loop {
        let lowest = chunk_floor(max(y - 1, 0));
        found = cells_of(phases_at(column, lowest), wanted) & cells_from(lowest, y);
        y = lowest + CHUNK_SIDE - i32(countLeadingZeros(found));
        continuing { break if found != 0u || y <= limit; }
    }
    return max(y, limit);
}
