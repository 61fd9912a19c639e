// The kinds of cell that the maps tell apart.
// From Rust: RowMasks, Sheet, is_massive, is_clear_liquid, is_glowing, may_be_airborne.

import zandbak_compute::grid::addressing::CHUNK_SIDE;
import zandbak_compute::grid::row::Row;

// They need no mask of their own: they are the ones that the others leave out.
fn airborne_in(row: Row, own: RowMasks) -> u32 { return may_be_airborne(row) & ~(own.massive | own.liquid); }

fn sheet_index(chunk: u32, z: u32) -> u32 { return chunk * u32(CHUNK_SIDE) + z; }
