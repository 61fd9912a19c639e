// Reading and writing the grid. A shader only reads it, unless its root module enables one of:
//   writes_rows    each thread owns whole rows, and has `store_row`
//   writes_cells   threads share rows, and each has `change_cell` for the cells that are its own

import package::bits::without_lowest_bit;
import package::grid::addressing::{is_stored, row_index};
import package::grid::row::{ALL, OUTSIDE, Row, code_in, mix_rows, row_of};

// lavapipe checks and moves every word of a load by itself, lane by lane, so half as many words of
// twice the size take little more than half the time.
@if(cpu) alias StoredRow = vec4<u64>;
@if(!cpu) alias StoredRow = Row;

@if(!writes_rows && !writes_cells) var<storage, read> cells: array<StoredRow>;
@if(writes_rows) var<storage, read_write> cells: array<StoredRow>;
@if(writes_cells) var<storage, read_write> cells: array<atomic<u32>>;

@if(!writes_cells && !cpu)
fn load_row(index: u32) -> Row { return cells[index]; }

@if(!writes_cells && cpu)
fn load_row(index: u32) -> Row {
    let stored = cells[index];
    let even = vec4u(stored);
    let odd = vec4u(stored >> vec4u(32u));
    return Row(vec4u(even.x, odd.x, even.y, odd.y), vec4u(even.z, odd.z, even.w, odd.w));
}

@if(writes_cells)
fn load_row(index: u32) -> Row { return Row(load_planes(index * 8u), load_planes(index * 8u + 4u)); }

@if(writes_cells)
fn load_planes(at: u32) -> vec4u {
    return vec4u(
        atomicLoad(&cells[at]), atomicLoad(&cells[at + 1u]),
        atomicLoad(&cells[at + 2u]), atomicLoad(&cells[at + 3u]),
    );
}

// The row that holds a cell anywhere, in the world or out of it.
fn row_at(cell: vec3i) -> Row {
    let stored = is_stored(cell);
    return mix_rows(row_of(OUTSIDE), load_row(select(0u, row_index(cell), stored)), select(0u, ALL, stored));
}

// The code of a cell anywhere, in the world or out of it.
fn code_at(cell: vec3i) -> u32 {
    let stored = is_stored(cell);
    return select(OUTSIDE, code_in(load_row(select(0u, row_index(cell), stored)), u32(cell.x & 31)), stored);
}

// Follow it with `mark_dirty`.
@if(writes_rows && !cpu)
fn store_row(index: u32, row: Row) { cells[index] = row; }

@if(writes_rows && cpu)
fn store_row(index: u32, row: Row) {
    let even = vec4u(row.low.xz, row.high.xz);
    let odd = vec4u(row.low.yw, row.high.yw);
    cells[index] = StoredRow(even) | (StoredRow(odd) << vec4u(32u));
}

// Flips only the cell's own bits. Follow it with `mark_dirty`.
@if(writes_cells)
fn change_cell(cell: vec3i, old_code: u32, new_code: u32) {
    let planes = row_index(cell) * 8u;
    for (var flips = old_code ^ new_code; flips != 0u; flips = without_lowest_bit(flips)) {
        atomicXor(&cells[planes + firstTrailingBit(flips)], 1u << u32(cell.x & 31));
    }
}
