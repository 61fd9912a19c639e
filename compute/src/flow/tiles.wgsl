// Flow wakes and sleeps a tile at a time.
// From Rust: Tile, Column, TILE_COLUMNS.

import package::grid::addressing::CHUNK_SIDE;
import package::grid::tiles::{tile_index, tile_of};

// A tile's flags, which last from one step to the next.
// It has a stratum that is not at rest.
const RESTLESS = 1u;
// Such a stratum is near its edge, in another tile.
const CALLED = 2u;
// It was passed over when it had something to do, so all of it starts afresh.
const PENDING = 4u;
// It is porous or foaming, and so much is falling through it that it is left to the blocks.
const CROWDED = 8u;
// It has, or is next to, a wide body with nothing but ripples. Unless it has other moving liquid too, it dozes.
const CALM = 16u;
const LIVELY = 32u;
// There is no room for it in this step.
const PASSED_OVER = 64u;
// Its cells have changed since the last.
const STIRRED = 128u;
// Sixteen bits: the subtiles in which liquid is moving, with cells or with none.
const WET_SUBTILES = 1u << 16u;

// A column's flags. Its phases have changed since they were last counted.
const CHANGED = 1u;
// Its highest gap reaches the top of its highest chunk.
const OPEN = 2u;
const COLUMN_FLAGS = CHANGED | OPEN;

fn place_in_tile(column: vec2i) -> u32 { return u32(dot(column & vec2i(CHUNK_SIDE - 1), vec2i(1, CHUNK_SIDE))); }

fn column_index(column: vec2i) -> u32 { return tile_index(tile_of(column)) * TILE_COLUMNS + place_in_tile(column); }

// Some adjacent gaps or strata, as one word.
const FIRST_BITS = 21u;
const LONGEST_RANGE = (1u << (32u - FIRST_BITS)) - 1u;

fn range_from(first: u32, length: u32) -> u32 { return first | (length << FIRST_BITS); }

fn first_of(range: u32) -> u32 { return range % (1u << FIRST_BITS); }

fn length_of(range: u32) -> u32 { return range >> FIRST_BITS; }
