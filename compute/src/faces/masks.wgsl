// A bit for each cell, set where it is opaque. A chunk has a word for each `y` and `z` with its bits
// along `x`, and then, transposed, a word for each `y` and `x` with its bits along `z`.
// From Rust: MASK_WORDS, TRANSPOSED_MASKS.

import package::grid::addressing::{chunk_index, chunk_of, grid, is_stored};

var<storage, read> opaque_masks: array<u32>;

// The opaque cells of the row that holds a cell anywhere. One more chunk, of zeros, is the outside.
fn opaque_row(cell: vec3i) -> u32 {
    let chunk = select(grid.chunk_count, chunk_index(chunk_of(cell)), is_stored(cell));
    return opaque_masks[chunk * MASK_WORDS + u32(((cell.y & 31) << 5u) | (cell.z & 31))];
}
