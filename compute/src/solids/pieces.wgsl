// What a survey measures of each body. All that threads add to is zero between surveys.
// From Rust: PIECE_BYTES.

import package::bits::highest_bit;
import package::solids::bodies::Body;
import package::solids::matter::{FAR, direction_of};

// A sum of 64 bits.
struct Wide { low: atomic<u32>, high: atomic<u32> }

// What the liquid around it is like, and the body that it was until now.
struct Gauge {
    heir: Body,
    current: vec2i,
    // In sixteenths of a cell, or 0 if it is not in a liquid.
    level: i32,
    density: u32,
    // Its centre of mass in sixteenths, if it is in a liquid.
    centre: vec3i,
    // It covers its liquid from shore to shore, as ice does.
    is_lid: u32,
}

// A word for each side holds a `reach`, so that the furthest is the greatest.
struct Piece {
    mass: atomic<u32>,
    cell_count: atomic<u32>,
    // Of the body and its cargo, which is the powder that lies on it.
    moments: array<Wide, 3>,
    bounds: array<atomic<u32>, 6>,
    // For each way, the `edge_at` of the furthest cell that rests on something.
    footing: array<atomic<u32>, 8>,
    // The `corner_at` of those cells, all the way round.
    corners: array<atomic<u32>, 16>,
    // For each way along an axis, one more than the highest cell that leans on a solid, and on powder.
    props: array<atomic<u32>, 4>,
    banks: array<atomic<u32>, 4>,
    // How many cells lean on that powder.
    bank_areas: array<atomic<u32>, 4>,
    // The reach of the lowest liquid that it touches, and of the highest.
    wet: array<atomic<u32>, 2>,
    heir: atomic<u32>,
    // The cells that it keeps the liquid out of: under the surface, in the layer under it, and in the one over.
    displaced: array<atomic<u32>, 3>,
    cargo: atomic<u32>,
    flooded: atomic<u32>,
    // Those of the displaced cells that are not its own.
    hold: atomic<u32>,
    // It is several pieces, on top of each other.
    is_stack: atomic<u32>,
    // From its centre in halves of a cell, the sums of its cells' xx, yy, zz, xy, yz and zx, and of the places of those under the surface.
    spread: array<atomic<i32>, 6>,
    draught: array<atomic<i32>, 3>,
    // The ways in which it is round and on a slope, as `downhill_of` gives them.
    downhill: u32,
    gauge: Gauge,
}

struct PieceSlot { @size(PIECE_BYTES) piece: Piece }

struct Pieces { @size(PIECE_BYTES) count: u32, items: array<PieceSlot> }

var<storage, read_write> pieces: Pieces;

fn reach(coordinate: i32, side: u32) -> u32 { return u32(FAR + select(-coordinate, coordinate, side >= 3u)); }

fn coordinate_of(reached: u32, side: u32) -> i32 { return select(FAR - i32(reached), i32(reached) - FAR, side >= 3u); }

fn bound_of(id: u32, side: u32) -> i32 { return coordinate_of(atomicLoad(&pieces.items[id].piece.bounds[side]), side); }

fn low_corner(id: u32) -> vec3i { return vec3i(bound_of(id, 0u), bound_of(id, 1u), bound_of(id, 2u)); }

fn high_corner(id: u32) -> vec3i { return vec3i(bound_of(id, 3u), bound_of(id, 4u), bound_of(id, 5u)); }

// How far some cells of a row reach towards one side.
fn reach_of(origin: vec3i, cells: u32, side: u32) -> u32 {
    let x = select(firstTrailingBit(cells), highest_bit(cells), side >= 3u);
    return reach(dot(origin + vec3i(i32(x), 0, 0), abs(direction_of(side))), side);
}

fn add_moment(id: u32, axis: u32, moment: u32) {
    let before = atomicAdd(&pieces.items[id].piece.moments[axis].low, moment);
    if before + moment < before { atomicAdd(&pieces.items[id].piece.moments[axis].high, 1u); }
}

// Adds those of some cells of a row, in halves of a cell.
fn add_moments(id: u32, origin: vec3i, cells: u32, mass: u32) {
    let middle = vec3u(origin * 2) + vec3u(firstTrailingBit(cells) + highest_bit(cells), 0u, 0u);
    add_moment(id, 0u, mass * middle.x);
    add_moment(id, 1u, mass * middle.y);
    add_moment(id, 2u, mass * middle.z);
}

fn laden_mass(id: u32) -> u32 { return atomicLoad(&pieces.items[id].piece.mass) + atomicLoad(&pieces.items[id].piece.cargo); }

// A moment over the mass, in sixteenths of a cell, by long division.
fn centre_along(id: u32, axis: u32) -> i32 {
    let mass = laden_mass(id);
    var rest = atomicLoad(&pieces.items[id].piece.moments[axis].high);
    var digits = atomicLoad(&pieces.items[id].piece.moments[axis].low);
    var centre = 0;
    for (var bit = 0; bit < 32 + 3; bit++) {
        let carries = rest >> 31u != 0u;
        rest = (rest << 1u) | (digits >> 31u);
        digits <<= 1u;
        centre <<= 1u;
        if carries || rest >= mass {
            rest -= mass;
            centre++;
        }
    }
    return centre;
}

fn centre_of(id: u32) -> vec3i { return vec3i(centre_along(id, 0u), centre_along(id, 1u), centre_along(id, 2u)); }

fn clear_piece(id: u32) {
    let piece = &pieces.items[id].piece;
    for (var at = 0u; at < 16u; at++) {
        atomicStore(&(*piece).corners[at], 0u);
        atomicStore(&(*piece).footing[at % 8u], 0u);
        atomicStore(&(*piece).bounds[at % 6u], 0u);
        atomicStore(&(*piece).props[at % 4u], 0u);
        atomicStore(&(*piece).banks[at % 4u], 0u);
        atomicStore(&(*piece).bank_areas[at % 4u], 0u);
        atomicStore(&(*piece).moments[at % 3u].low, 0u);
        atomicStore(&(*piece).moments[at % 3u].high, 0u);
        atomicStore(&(*piece).displaced[at % 3u], 0u);
        atomicStore(&(*piece).spread[at % 6u], 0);
        atomicStore(&(*piece).draught[at % 3u], 0);
        atomicStore(&(*piece).wet[at % 2u], 0u);
    }
    atomicStore(&(*piece).mass, 0u);
    atomicStore(&(*piece).cell_count, 0u);
    atomicStore(&(*piece).heir, 0u);
    atomicStore(&(*piece).cargo, 0u);
    atomicStore(&(*piece).flooded, 0u);
    atomicStore(&(*piece).hold, 0u);
    atomicStore(&(*piece).is_stack, 0u);
}
