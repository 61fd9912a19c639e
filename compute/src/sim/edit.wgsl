// From Rust: RowEdit, GROUP_SIZE.

import package::bits::without_lowest_bit;
import package::grid::addressing::{chunk_index, chunk_of, row_index};
import package::grid::cells::{load_row, store_row};
import package::grid::dirty::{keep_awake, mark_rows_dirty};
import package::grid::row::{Row, code_in, differs, mix_rows, row_from};

// Sorted by row, and ended by at least one whose origin is negative.
var<storage, read> row_edits: array<RowEdit>;
var<storage, read> tags: array<u32>;

// The covered cells whose present code the edit may replace.
fn replaceable(row: Row, at: u32) -> u32 {
    let over = row_edits[at].over;
    var mask = 0u;
    for (var left = row_edits[at].covered; left != 0u; left = without_lowest_bit(left)) {
        let x = firstTrailingBit(left);
        let is_equal = (tags[code_in(row, x)] & over.x) == over.y;
        mask |= (u32(is_equal) ^ over.z) << x;
    }
    return mask;
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let origin = row_edits[thread.x].origin;
    let follows_another = thread.x > 0u && all(row_edits[max(thread.x, 1u) - 1u].origin == origin);
    if origin.x < 0 || follows_another { return; }

    let before = load_row(row_index(origin));
    var row = before;
    var passed_over = 0u;
    for (var at = thread.x; all(row_edits[at].origin == origin); at++) {
        let mask = replaceable(row, at);
        row = mix_rows(row, row_from(row_edits[at].planes), mask & row_edits[at].chosen);
        passed_over |= mask & ~row_edits[at].chosen;
    }
    store_row(row_index(origin), row);
    mark_rows_dirty(origin, origin, differs(before, row));
    // A slow source is not at rest just because it was unlucky.
    if passed_over != 0u { keep_awake(chunk_index(chunk_of(origin))); }
}
