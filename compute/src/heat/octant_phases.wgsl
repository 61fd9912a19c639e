// Two bits for each octant, sixteen to a word along x: the stiffest phase among its cells.

import package::grid::addressing::{CHUNK_SIDE, grid};
import package::grid::row::Row;
import package::materials::phases::{is_liquid, is_mobile, is_powder};

var<storage, read_write> octant_phases: array<atomic<u32>>;
// For each word of that, the bits that the latest survey changed.
var<storage, read_write> phase_flips: array<u32>;

const GAS = 0u;
const LIQUID = 1u;
const POWDER = 2u;
const SOLID = 3u;

fn phases_index(cell: vec3i) -> u32 {
    let place = vec3u(cell) / vec3u(u32(CHUNK_SIDE), 2u, 2u);
    return (place.y * grid.chunks.z * u32(CHUNK_SIDE / 2) + place.z) * grid.chunks.x + place.x;
}

fn phase_in(word: u32, cell: vec3i) -> u32 { return (word >> u32(cell.x & 30)) & 3u; }

// The liquid, the powder and the solid cells.
fn cells_by_phase(row: Row) -> vec3u { return vec3u(is_liquid(row), is_powder(row), ~is_mobile(row)); }

// The phase of the masked cells.
fn phase_among(cells: vec3u, mask: u32) -> u32 {
    let phases = select(vec3u(GAS), vec3u(LIQUID, POWDER, SOLID), (cells & vec3u(mask)) != vec3u(0u));
    return max(phases.x, max(phases.y, phases.z));
}

// The first cell of the row of octants that a thread takes in its chunk.
fn row_of_octants(chunk: vec3i, group: u32, thread: vec3u) -> vec3i {
    return chunk * CHUNK_SIDE + 2 * vec3i(vec3u(0u, 4u * group + thread.y, thread.x));
}
