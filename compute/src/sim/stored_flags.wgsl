// The row flags, for the passes that only read them.

import package::grid::addressing::{is_stored, row_index};
import package::grid::row::ALL;
import package::sim::row_flags::RowFlags;

var<storage, read> row_flags: array<RowFlags>;

// Those of the row that holds a cell. Past the world's edge there are none.
fn flags_at(cell: vec3i) -> RowFlags {
    let stored = select(0u, ALL, is_stored(cell));
    let flags = row_flags[row_index(cell) & stored];
    return RowFlags(flags.fell & stored, flags.holds & stored);
}
