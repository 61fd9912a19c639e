// One of the 32 slices of one side of a chunk.

import package::faces::sides::{axis_of, faces_up_its_axis};

struct Slice { chunk: u32, side: u32, at: u32 }

// Where a slice's first row is among a chunk's 1,024 words, and how far apart its rows are.
fn first_word(side: u32, at: u32) -> u32 { return select(at, at << 5u, axis_of(side).y); }

fn row_pitch(side: u32) -> u32 { return select(32u, 1u, axis_of(side).y); }

fn is_at_border(slice: Slice) -> bool { return slice.at == select(0u, 31u, faces_up_its_axis(slice.side)); }
