// From Rust: RowEdit, GROUP_SIZE.

import package::grid::addressing::row_index;
import package::grid::cells::{load_row, store_row};
import package::grid::dirty::mark_rows_dirty;
import package::grid::row::{differs, mix_rows, row_from};
import package::sim::over::replaceable;

// Sorted by row, and ended by at least one whose origin is negative.
var<storage, read> row_edits: array<RowEdit>;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let origin = row_edits[thread.x].origin;
    let follows_another = thread.x > 0u && all(row_edits[max(thread.x, 1u) - 1u].origin == origin);
    if origin.x < 0 || follows_another { return; }

    let before = load_row(row_index(origin));
    var row = before;
    for (var at = thread.x; all(row_edits[at].origin == origin); at++) {
        row = mix_rows(row, row_from(row_edits[at].planes), replaceable(row, row_edits[at].chosen, row_edits[at].over));
    }
    store_row(row_index(origin), row);
    mark_rows_dirty(origin, origin, differs(before, row));
}
