// The speeds of patches, four to a row, and the dither that turns a speed into whole cells.
// From Rust: PATCH_SIDE, FALL_UNIT, GAIN_IN_256_TICKS, FASTEST_FALL, FloatingColumns, floating_columns, floating_drops.

import package::bits::rotate;
import package::grid::addressing::{CHUNK_SIDE, chunk_of, grid};
import package::grid::row::Row;

@if(writes_speeds) var<storage, read_write> fall_speeds: array<vec2u>;
@if(!writes_speeds) var<storage, read> fall_speeds: array<vec2u>;

// What lands at this speed, after a drop of about 20 cells, lands hard.
const HARD_LANDING = FALL_UNIT * 3u / 2u;

// Four patches along x: how many cells each has in the air, and their mean speed. One whose last
// cells have just landed keeps their speed for that tick.
struct Patches { count: vec4u, speed: vec4u }

fn patches_index(cell: vec3i) -> u32 {
    let line = u32(cell.y / PATCH_SIDE) * grid.chunks.x + u32(chunk_of(cell).x);
    return line * grid.chunks.z * u32(CHUNK_SIDE) + u32(cell.z);
}

fn packed_patches_at(cell: vec3i) -> vec2u { return fall_speeds[patches_index(cell)]; }

fn patches_at(cell: vec3i) -> Patches { return unpack_patches(packed_patches_at(cell)); }

fn unpack_patches(words: vec2u) -> Patches {
    let halves = (words.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
    return Patches(halves >> vec4u(9u), halves & vec4u(0x1ffu));
}

fn pack_patches(patches: Patches) -> vec2u {
    let halves = (patches.count << vec4u(9u)) | patches.speed;
    return halves.xz | (halves.yw << vec2u(16u));
}

@if(writes_speeds)
fn store_patches(cell: vec3i, patches: Patches) { fall_speeds[patches_index(cell)] = pack_patches(patches); }

fn falling_speeds(patches: Patches) -> vec4u { return select(vec4u(0u), patches.speed, patches.count != vec4u(0u)); }

// The speed of what is falling, or has just landed, in a stored cell's patch.
fn fall_speed_at(cell: vec3i) -> u32 { return patches_at(cell).speed[u32(cell.x / PATCH_SIDE) & 3u]; }

// What gravity adds on a tick, which is not a whole number of units.
fn gain_on(tick_index: u32) -> u32 {
    let ticks = tick_index & 255u;
    return (((ticks + 1u) * GAIN_IN_256_TICKS) >> 8u) - ((ticks * GAIN_IN_256_TICKS) >> 8u);
}

// A word has a byte for each patch of a row.
fn bytes_of(word: u32) -> vec4u { return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu); }
fn word_of(bytes: vec4u) -> u32 { return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u); }
fn cells_of_patches(chosen: vec4<bool>) -> u32 { return word_of(select(vec4u(0u), vec4u(0xffu), chosen)); }

// How many of each patch's cells are masked, in its byte.
fn counts_in(mask: u32) -> u32 {
    let pairs = mask - ((mask >> 1u) & 0x55555555u);
    let fours = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return (fours + (fours >> 4u)) & 0x0f0f0f0fu;
}

// Each column of a row has a threshold below FALL_UNIT, which runs through van der Corput's sequence
// from a random start. So a speed of 1.25 drops a second cell on every fourth tick, all the way up a
// column, but not in step with its neighbours: a block stays whole, and a stream has no ribs.
struct Dither { coins: u32, tick_index: u32 }

// The columns whose threshold is below their patch's limit, which is at most FALL_UNIT.
fn dither_below(dither: Dither, limits: vec4u) -> u32 {
    let word = word_of(limits);
    var below = compare_bit(0u, dither, word, 0u);
    below = compare_bit(compare_bit(below, dither, word, 1u), dither, word, 2u);
    below = compare_bit(compare_bit(compare_bit(below, dither, word, 3u), dither, word, 4u), dither, word, 5u);
    return below | plane_of(word, 6u);
}

fn plane_of(limits: u32, bit: u32) -> u32 { return ((limits >> bit) & 0x01010101u) * 0xffu; }

fn compare_bit(below: u32, dither: Dither, limits: u32, bit: u32) -> u32 {
    let threshold = rotate(dither.coins, bit * (bit + 3u)) ^ (0u - ((dither.tick_index >> (5u - bit)) & 1u));
    let limit = plane_of(limits, bit);
    return below ^ ((below ^ limit) & (threshold ^ limit));
}
