// The one way to find a cell. `load_row` comes from the file that binds `cells`.

@group(0) @binding(0) var<uniform> grid: GridShape;

fn chunk_of(cell: vec3i) -> vec3i { return cell >> vec3u(5u); }

fn chunk_index(chunk: vec3i) -> u32 {
    return (u32(chunk.y) * grid.chunks.z + u32(chunk.z)) * grid.chunks.x + u32(chunk.x);
}

fn chunk_at(index: u32) -> vec3i {
    let line = index / grid.chunks.x;
    return vec3i(vec3u(index % grid.chunks.x, line / grid.chunks.z, line % grid.chunks.z));
}

// Whether a cell is in a chunk. Those past the world's edge hold OUTSIDE.
fn is_stored(cell: vec3i) -> bool { return all(vec3u(chunk_of(cell)) < grid.chunks); }

fn is_inside(cell: vec3i) -> bool { return all(vec3u(cell) < grid.size); }

// The row that holds a stored cell. The next z is one row on, and the next y 32, within a chunk.
fn row_index(cell: vec3i) -> u32 {
    return (chunk_index(chunk_of(cell)) << 10u) | u32(((cell.y & 31) << 5u) | (cell.z & 31));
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

// A stored cell as one number, of at most 31 bits.
fn address_of(cell: vec3i) -> u32 { return (row_index(cell) << 5u) | u32(cell.x & 31); }

fn cell_with_address(address: u32) -> vec3i {
    return chunk_at(address >> 15u) * CHUNK_SIDE + vec3i((vec3u(address) >> vec3u(0u, 10u, 5u)) & vec3u(31u));
}
