// The words of `flyers`: a head of four, four for each flyer in no order, and then one for each row.
// From Rust: MOST_FLYERS, FLYERS_A_CHUNK, GROUP_SIZE, SPEED_UNIT, GRAVITY, TERMINAL_SPEED, FASTEST_THROW.

import package::fixed::pair;
import package::grid::addressing::{bit_of, cell_numbered, grid, number_of, row_index};

@if(reads_flyers) var<storage, read> flyers: array<u32>;
@if(!reads_flyers) var<storage, read_write> flyers: array<atomic<u32>>;

// In the head: how many flyers there are, or have been asked for, and what `note_room` found.
const FLYER_COUNT = 0u;
const FLYER_ROOM = 1u;

// The length of a cell.
const PLACE_UNIT = 256;
const MIDDLE = vec3i(PLACE_UNIT / 2);
// A cell that lags further behind its parabola than this starts again from where it is.
const LONGEST_LAG = 100 * PLACE_UNIT;

struct Flyer {
    // Where the grid has it.
    cell: vec3i,
    // Where its parabola has got to, from that cell's low corner.
    place: vec3i,
    velocity: vec3i,
    // Whether it has yet to move.
    is_new: bool,
}

fn flyer_capacity() -> u32 { return min(grid.chunk_count, MOST_FLYERS / FLYERS_A_CHUNK) * FLYERS_A_CHUNK; }

fn flyers_word(index: u32) -> u32 {
    @if(reads_flyers) return flyers[index];
    @if(!reads_flyers) return atomicLoad(&flyers[index]);
}

fn flyer_count() -> u32 { return min(flyers_word(FLYER_COUNT), flyer_capacity()); }

fn pack_flyer(flyer: Flyer) -> vec4u {
    let place = flyer.place;
    let velocity = flyer.velocity;
    let first = number_of(flyer.cell) | (u32(flyer.is_new) << 31u);
    return vec4u(first, pair(place.x, velocity.x), pair(place.y, velocity.y), pair(place.z, velocity.z));
}

fn unpack_flyer(words: vec4u) -> Flyer {
    let place = vec3i(words.yzw << vec3u(16u)) >> vec3u(16u);
    return Flyer(cell_numbered(words.x & 0x7fffffffu), place, vec3i(words.yzw) >> vec3u(16u), (words.x >> 31u) != 0u);
}

fn flyer_in(slot: u32) -> Flyer {
    let at = 4u * slot + 4u;
    return unpack_flyer(vec4u(flyers_word(at), flyers_word(at + 1u), flyers_word(at + 2u), flyers_word(at + 3u)));
}

// Whether there was room for it.
@if(!reads_flyers)
fn push_flyer(words: vec4u) -> bool {
    let slot = atomicAdd(&flyers[FLYER_COUNT], 1u);
    if slot >= flyer_capacity() { return false; }
    let at = 4u * slot + 4u;
    atomicStore(&flyers[at], words.x);
    atomicStore(&flyers[at + 1u], words.y);
    atomicStore(&flyers[at + 2u], words.z);
    atomicStore(&flyers[at + 3u], words.w);
    return true;
}

fn aloft_index(row: u32) -> u32 { return 4u * flyer_capacity() + 4u + row; }

fn aloft_in(row: u32) -> u32 { return flyers_word(aloft_index(row)); }

// Whether it was aloft already.
@if(!reads_flyers)
fn mark_aloft(cell: vec3i) -> bool {
    let bit = bit_of(cell);
    return (atomicOr(&flyers[aloft_index(row_index(cell))], bit) & bit) != 0u;
}

@if(!reads_flyers)
fn unmark_aloft(cell: vec3i) { atomicAnd(&flyers[aloft_index(row_index(cell))], ~bit_of(cell)); }
