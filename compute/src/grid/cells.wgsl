// Reading and writing the grid. A shader only reads it, unless its root module enables one of:
//   writes_rows    each thread owns whole rows, and has `store_row(index, row)`
//   writes_cells   threads share rows, and each has `change_cell` and `change_strip` for the cells that are its own
// Follow either with `mark_dirty`.
//
// From Rust: load_row, store_row, flip_row, NARROW_PLANES, EXTRA_PLANES.

import package::bits::without_lowest_bit;
import package::grid::addressing::{CHUNK_SIDE, bit_of, is_stored, row_index};
import package::grid::row::{ALL, OUTSIDE, Row, code_in, either_row, flipped, row_of, shifted_down, shifted_up};
import package::octet::{Octet, StoredOctet, pack_octet, pack_pair, unpack_octet, unpack_pair};

// A row's first eight planes are an octet. A wide grid has the rest in a second buffer, so that the
// largest world that an adapter can bind is the same for every width.
@if(!writes_rows && !writes_cells) var<storage, read> cells: array<StoredOctet>;
@if(!writes_rows && !writes_cells) var<storage, read> extra_planes: array<u32>;
@if(writes_rows) var<storage, read_write> cells: array<StoredOctet>;
@if(writes_rows) var<storage, read_write> extra_planes: array<u32>;
@if(writes_cells && !cpu) var<storage, read_write> cells: array<atomic<u32>>;
@if(writes_cells && cpu) var<storage, read_write> cells: array<atomic<u64>>;
@if(writes_cells) var<storage, read_write> extra_planes: array<atomic<u32>>;

// The row that holds a cell anywhere, in the world or out of it.
fn row_at(cell: vec3i) -> Row {
    let stored = is_stored(cell);
    return either_row(row_of(OUTSIDE), load_row(select(0u, row_index(cell), stored)), stored);
}

// The code of a cell anywhere, in the world or out of it.
fn code_at(cell: vec3i) -> u32 {
    let stored = is_stored(cell);
    return select(OUTSIDE, code_in(load_row(select(0u, row_index(cell), stored)), u32(cell.x & 31)), stored);
}

// A strip is the 32 cells along x from any cell. Only the masked ones are sure to be read.
fn strip_at(origin: vec3i, mask: u32) -> Row {
    let shift = u32(origin.x & 31);
    var strip = Row();
    if mask != 0u { strip = shifted_down(row_at(origin), shift); }
    if past_row(mask, shift) != 0u { strip = flipped(strip, shifted_up(row_at(origin + vec3i(CHUNK_SIDE, 0, 0)), 32u - shift), ALL); }
    return strip;
}

// The cells of a strip that are in its second row, as that has them.
fn past_row(mask: u32, shift: u32) -> u32 { return (mask >> 1u) >> (31u - shift); }

@if(writes_cells)
fn change_strip(origin: vec3i, old_cells: Row, new_cells: Row, mask: u32) {
    let shift = u32(origin.x & 31);
    let flips = flipped(Row(), flipped(old_cells, new_cells, ALL), mask);
    flip_row(row_index(origin), shifted_up(flips, shift));
    if past_row(mask, shift) != 0u { flip_row(row_index(origin + vec3i(CHUNK_SIDE, 0, 0)), shifted_down(flips, 32u - shift)); }
}

// Planes go in pairs, since a CPU takes two in one atomic.
@if(writes_cells)
fn flip_pair(index: u32, pair: u32, flips: vec2u) {
    let first = index * NARROW_PLANES + 2u * pair;
    @if(cpu) if any(flips != vec2u(0u)) { atomicXor(&cells[first / 2u], pack_pair(flips)); }
    @if(!cpu) if flips.x != 0u { atomicXor(&cells[first], flips.x); }
    @if(!cpu) if flips.y != 0u { atomicXor(&cells[first + 1u], flips.y); }
}

@if(writes_cells)
fn load_pair(index: u32, pair: u32) -> vec2u {
    let first = index * NARROW_PLANES + 2u * pair;
    @if(cpu) return unpack_pair(atomicLoad(&cells[first / 2u]));
    @if(!cpu) return vec2u(atomicLoad(&cells[first]), atomicLoad(&cells[first + 1u]));
}

@if(writes_cells)
fn flip_extra(index: u32, plane: u32, flips: u32) { if flips != 0u { atomicXor(&extra_planes[index * EXTRA_PLANES + plane], flips); } }

@if(writes_cells)
fn change_cell(cell: vec3i, old_code: u32, new_code: u32) { flip_cell(cell, old_code ^ new_code); }

// XORs a cell's code, and touches only its own bits.
@if(writes_cells)
fn flip_cell(cell: vec3i, flips: u32) {
    let index = row_index(cell);
    var narrow = flips % (1u << NARROW_PLANES);
    loop {
        let pair = countTrailingZeros(narrow) / 2u % (NARROW_PLANES / 2u);
        flip_pair(index, pair, ((vec2u(narrow >> (2u * pair)) >> vec2u(0u, 1u)) & vec2u(1u)) << vec2u(u32(cell.x & 31)));
        narrow &= ~(3u << (2u * pair));
        continuing { break if narrow == 0u; }
    }
    @if(wide)
    for (var left = flips >> NARROW_PLANES; left != 0u; left = without_lowest_bit(left)) {
        flip_extra(index, firstTrailingBit(left), bit_of(cell));
    }
}

// The low bits of a stored cell's code, for a quarter of the loads.
@if(writes_cells)
fn shade_at(cell: vec3i) -> u32 {
    return dot((load_pair(row_index(cell), 0u) >> vec2u(u32(cell.x & 31))) & vec2u(1u), vec2u(1u, 2u));
}

@if(writes_cells)
fn swap_cells(first: vec3i, second: vec3i) {
    let codes = vec2u(code_at(first), code_at(second));
    change_cell(first, codes.x, codes.y);
    change_cell(second, codes.y, codes.x);
}

@if(!writes_cells)
fn load_narrow(index: u32) -> Octet { return unpack_octet(cells[index]); }

@if(writes_cells)
fn load_narrow(index: u32) -> Octet {
    return Octet(vec4u(load_pair(index, 0u), load_pair(index, 1u)), vec4u(load_pair(index, 2u), load_pair(index, 3u)));
}

fn load_extra(index: u32, plane: u32) -> u32 {
    @if(writes_cells) return atomicLoad(&extra_planes[index * EXTRA_PLANES + plane]);
    @if(!writes_cells) return extra_planes[index * EXTRA_PLANES + plane];
}

@if(writes_rows)
fn store_narrow(index: u32, row: Octet) { cells[index] = pack_octet(row); }

@if(writes_rows)
fn store_extra(index: u32, plane: u32, word: u32) { extra_planes[index * EXTRA_PLANES + plane] = word; }
