// A tile is four by four subtiles, and only those that have liquid in or next to them get strata.
// A set of them is sixteen bits, by x and then by z.

import package::bits::flag;
import package::grid::addressing::CHUNK_SIDE;

// A front crosses at most one in a step.
const SUBTILE_SIDE = 8;
const SUBTILE_COLUMNS = 64u;

// The set of the one that holds a column.
fn subtile_of(column: vec2i) -> u32 { return 1u << dot(vec2u(column & vec2i(CHUNK_SIDE - 1)) / u32(SUBTILE_SIDE), vec2u(1u, 4u)); }

// Those that hold the masked cells of a row.
fn subtiles_along(mask: u32, z: i32) -> u32 {
    let along = flag(mask & 0xffu, 1u) | flag(mask & 0xff00u, 2u) | flag(mask & 0xff0000u, 4u) | flag(mask & 0xff000000u, 8u);
    return along * subtile_of(vec2i(0, z));
}

// Those of a tile that are in or next to a set of the tile at this offset from it.
fn subtiles_near(theirs: u32, offset: vec2i) -> u32 {
    var near = theirs | ((theirs << 1u) & 0xeeeeu) | ((theirs >> 1u) & 0x7777u);
    if offset.x != 0 { near = select((theirs & 0x8888u) >> 3u, (theirs & 0x1111u) << 3u, offset.x > 0); }
    if offset.y != 0 { return select(near >> 12u, near << 12u, offset.y > 0) & 0xffffu; }
    return (near | (near << 4u) | (near >> 4u)) & 0xffffu;
}

// The `place`th column of a set, from the corner of its tile.
fn column_among(subtiles: u32, place: u32) -> vec2i {
    let rank = place / SUBTILE_COLUMNS;
    var bit = 0u;
    bit += select(0u, 8u, countOneBits(subtiles & 0xffu) <= rank);
    bit += select(0u, 4u, countOneBits(subtiles & ((16u << bit) - 1u)) <= rank);
    bit += select(0u, 2u, countOneBits(subtiles & ((4u << bit) - 1u)) <= rank);
    bit += select(0u, 1u, countOneBits(subtiles & ((2u << bit) - 1u)) <= rank);
    return vec2i(vec2u(bit % 4u, bit / 4u)) * SUBTILE_SIDE + column_in_subtile(place);
}

fn column_in_subtile(place: u32) -> vec2i { return vec2i(vec2u(place, place / u32(SUBTILE_SIDE)) % u32(SUBTILE_SIDE)); }
