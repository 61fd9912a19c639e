// What a survey measures of each body. All of it starts at zero.
// From Rust: PIECE_BYTES, CANDIDATE_WORDS.

import package::bits::highest_bit;
import package::solids::bodies::Body;
import package::solids::matter::direction_of;

// A sum of 64 bits.
struct Wide { low: atomic<u32>, high: atomic<u32> }

// What the liquid around it is like, and the body that it was until now.
struct Gauge {
    heir: Body,
    current: vec2i,
    // In sixteenths of a cell, or 0 if it is not in a liquid.
    level: i32,
    density: u32,
    // It covers its liquid from shore to shore, as ice does.
    is_lid: u32,
}

// A word for each side holds a `reach`, so that the furthest is the greatest.
struct Piece {
    mass: atomic<u32>,
    cell_count: atomic<u32>,
    moments: array<Wide, 3>,
    bounds: array<atomic<u32>, 6>,
    // The furthest cell that rests on something, over how far that is under the sky.
    footing: array<atomic<u32>, 6>,
    // One more than the highest cell that leans on something.
    braces: array<atomic<u32>, 6>,
    // The reach of the lowest liquid that it touches, and of the highest.
    wet: array<atomic<u32>, 2>,
    heir: atomic<u32>,
    // The cells that it keeps the liquid out of: under the surface, in the layer under it, and in the one over.
    displaced: array<atomic<u32>, 3>,
    cargo: atomic<u32>,
    flooded: atomic<u32>,
    gauge: Gauge,
}

struct PieceSlot { @size(PIECE_BYTES) piece: Piece }

// `candidates` has a bit for each run that is the first of a body.
struct Pieces { @size(PIECE_BYTES) count: u32, candidates: array<atomic<u32>, CANDIDATE_WORDS>, items: array<PieceSlot> }

var<storage, read_write> pieces: Pieces;

// Further than any cell.
const FAR = 1 << 15;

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
