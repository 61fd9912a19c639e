// The one way to find a cell.
// From Rust: GridShape, CHUNK_SIDE.

var<uniform> grid: GridShape;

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

// Within a chunk, rows are in four slabs of eight along z. Eight threads that walk up a slab read
// it from end to end, which halves the fall pass's time on a CPU.
const NEXT_LAYER = 8u;
// The same row of the next chunk along x.
const NEXT_CHUNK = 1024u;

// The row that holds a stored cell.
fn row_index(cell: vec3i) -> u32 {
    return (chunk_index(chunk_of(cell)) << 10u) | u32(((cell.z & 24) << 5u) | ((cell.y & 31) << 3u) | (cell.z & 7));
}

// A stored cell as one number, of at most 31 bits.
fn address_of(cell: vec3i) -> u32 { return (row_index(cell) << 5u) | u32(cell.x & 31); }

fn place_in_chunk(address: u32) -> vec3u {
    return vec3u(address, address >> 8u, ((address >> 10u) & 24u) | ((address >> 5u) & 7u)) & vec3u(31u);
}

fn cell_with_address(address: u32) -> vec3i {
    return chunk_at(address >> 15u) * CHUNK_SIDE + vec3i(place_in_chunk(address));
}

// The four rows from `corner` that blocks are made of: low near, low far, high near and high far.
fn block_rows(corner: vec3i) -> vec4u {
    return vec4u(
        row_index(corner), row_index(corner + vec3i(0, 0, 1)),
        row_index(corner + vec3i(0, 1, 0)), row_index(corner + vec3i(0, 1, 1)),
    );
}
