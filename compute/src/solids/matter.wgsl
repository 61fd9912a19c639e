// What solids, and the cells around them, are made of.
// From Rust: is_rigid, is_anchor, gives_way.

import package::blast::breakage::TABLE_VECTORS;
import package::grid::addressing::CHUNK_SIDE;
import package::grid::cells::row_at;
import package::grid::row::{Row, code_in, neighbours_after, neighbours_before, row_of, same_class};

var<uniform> matter: array<vec4u, TABLE_VECTORS>;

// A cell's mass, in units of 8 kg/m³.
fn density_of(code: u32) -> u32 { return matter[code / 4u][code % 4u] & 0xffffu; }

// The speed of a landing that breaks it.
fn toughness_of(code: u32) -> i32 { return i32(matter[code / 4u][code % 4u] >> 16u); }

fn is_structural(row: Row) -> u32 { return is_rigid(row) | is_anchor(row); }

fn origin_of(cell: vec3i) -> vec3i { return vec3i(cell.x & ~31, cell.yz); }

// Further than any cell.
const FAR = 1 << 15;

// The six sides of a cell are -x, -y, -z, +x, +y and +z.
const BELOW = 1u;
const ABOVE = 4u;

fn direction_of(side: u32) -> vec3i { return vec3i(vec3u(side % 3u) == vec3u(0u, 1u, 2u)) * select(-1, 1, side >= 3u); }

// The row next to this one, which along x is in the next chunk.
fn next_origin(origin: vec3i, side: u32) -> vec3i { return origin + direction_of(side) * vec3i(CHUNK_SIDE, 1, 1); }

// For each cell of `row`, its neighbour on that side.
fn neighbours_of(row: Row, origin: vec3i, side: u32) -> Row {
    let next = row_at(next_origin(origin, side));
    if side == 0u { return neighbours_before(next, row); }
    if side == 3u { return neighbours_after(row, next); }
    return next;
}

fn mass_of(row: Row, cells: u32) -> u32 {
    var mass = 0u;
    for (var left = cells; left != 0u;) {
        let code = code_in(row, firstTrailingBit(left));
        let alike = left & same_class(row, row_of(code));
        mass += countOneBits(alike) * density_of(code);
        left &= ~alike;
    }
    return mass;
}
