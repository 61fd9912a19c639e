// The one way to find a cell. No result may depend on an index from here: hash positions instead.
// From Rust: GridShape, CHUNK_SIDE, CHUNK_ROWS, SLAB_DEPTH.

import package::fixed::quotient;

var<uniform> grid: GridShape;

const UP = vec3i(0, 1, 0);

fn chunk_of(cell: vec3i) -> vec3i { return cell >> vec3u(countTrailingZeros(u32(CHUNK_SIDE))); }

fn chunk_index(chunk: vec3i) -> u32 { return dot(vec3u(chunk), grid.strides); }

// Numbers this small divide exactly as floats, with room for error.
fn chunk_at(index: u32) -> vec3i {
    let along = vec3u((f32(index) + 0.5) / vec3f(grid.strides));
    return vec3i(along - vec3u((vec3f(along) + 0.5) / vec3f(grid.chunks)) * grid.chunks);
}

// Whether a cell is in a chunk. Those past the world's edge hold OUTSIDE.
fn is_stored(cell: vec3i) -> bool { return all(vec3u(chunk_of(cell)) < grid.chunks); }

fn is_inside(cell: vec3i) -> bool { return all(vec3u(cell) < grid.size); }

// A cell's bit in the masks of its row.
fn bit_of(cell: vec3i) -> u32 { return 1u << u32(cell.x & 31); }

fn has_bit(mask: u32, cell: vec3i) -> bool { return (mask & bit_of(cell)) != 0u; }

// A cell's position as one number, of at most 31 bits.
fn number_of(cell: vec3i) -> u32 { return (u32(cell.y) * grid.size.z + u32(cell.z)) * grid.size.x + u32(cell.x); }

fn cell_numbered(number: u32) -> vec3i {
    let y = quotient(number, grid.size.x * grid.size.z);
    let column = column_numbered(number - y * grid.size.x * grid.size.z);
    return vec3i(column.x, i32(y), column.y);
}

// From a row to the one above it in the same chunk.
const NEXT_LAYER = SLAB_DEPTH;

// The row that holds a stored cell.
fn row_index(cell: vec3i) -> u32 {
    let place = vec2u(cell.yz & vec2i(CHUNK_SIDE - 1));
    let in_slab = place.y & (SLAB_DEPTH - 1u);
    return chunk_index(chunk_of(cell)) * CHUNK_ROWS + (place.y - in_slab) * u32(CHUNK_SIDE) + place.x * NEXT_LAYER + in_slab;
}

// The first cell of a row, from the corner of its chunk.
fn place_of_row(index: u32) -> vec3u {
    let side = u32(CHUNK_SIDE);
    return vec3u(0u, index / NEXT_LAYER % side, index % CHUNK_ROWS / (NEXT_LAYER * side) * SLAB_DEPTH + index % SLAB_DEPTH);
}

fn origin_of_row(index: u32) -> vec3i { return chunk_at(index / CHUNK_ROWS) * CHUNK_SIDE + vec3i(place_of_row(index)); }

// From a row to the same row of the chunk before it along x.
fn rows_to_previous_chunk() -> u32 { return grid.strides.x * CHUNK_ROWS; }

// A column's `x` and `z` as one number.
fn column_number(column: vec2i) -> u32 { return u32(column.y) * grid.size.x + u32(column.x); }

fn column_numbered(number: u32) -> vec2i {
    let z = quotient(number, grid.size.x);
    return vec2i(vec2u(number - z * grid.size.x, z));
}
