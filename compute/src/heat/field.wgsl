// The field of temperatures, which field.rs lays out. A stored temperature of 0 means "at rest": as warm
// as the air, or as near to that as the octant's cells can be without melting or freezing.
// From Rust: DEGREE, COLDEST.

import package::grid::addressing::{grid, is_inside};

@if(!writes_heat) var<storage, read> temperatures: array<u32>;
@if(writes_heat) var<storage, read_write> temperatures: array<atomic<u32>>;

const HOTTEST = 0xffff;

fn stored_of(celsius: i32) -> i32 { return (celsius - COLDEST) * DEGREE; }

fn air_temperature() -> i32 { return bitcast<i32>(word_of_field(0u)); }

// In whole °C, with `air` for what is at rest. A world with no field can bind any buffer of zeros.
fn temperature_at(cell: vec3i, air: i32) -> i32 {
    let stored = stored_at(cell);
    return select((stored + DEGREE / 2) / DEGREE + COLDEST, air, stored == 0);
}

fn stored_at(cell: vec3i) -> i32 {
    let word = word_of_field(min(word_index(cell), arrayLength(&temperatures) - 1u));
    return select(0, i32((word >> shift_of(cell)) & 0xffffu), is_inside(cell));
}

// Flips only the octant's own bits.
@if(writes_heat)
fn change_stored(cell: vec3i, old: i32, stored: i32) {
    if old != stored { atomicXor(&temperatures[word_index(cell)], u32(old ^ stored) << shift_of(cell)); }
}

@if(writes_heat)
fn set_air_temperature(celsius: i32) { atomicStore(&temperatures[0], bitcast<u32>(celsius)); }

fn word_index(cell: vec3i) -> u32 {
    let pairs = (grid.size + vec3u(3u, 1u, 1u)) >> vec3u(2u, 1u, 1u);
    let pair = vec3u(cell) >> vec3u(2u, 1u, 1u);
    return 1u + (pair.y * pairs.z + pair.z) * pairs.x + pair.x;
}

fn shift_of(cell: vec3i) -> u32 { return u32(cell.x & 2) * 8u; }

fn word_of_field(index: u32) -> u32 {
    @if(writes_heat) return atomicLoad(&temperatures[index]);
    @if(!writes_heat) return temperatures[index];
}
