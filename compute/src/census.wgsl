// From Rust: TALLIES, CHUNK_ROWS.

import package::grid::cells::load_row;
import package::grid::dirty::{DIRTY_CENSUS, take_dirty};
import package::grid::row::{ALL, Row, class_of, code_in, differs, row_of};

var<storage, read_write> totals: array<atomic<u32>>;
var<storage, read_write> by_chunk: array<u32>;

var<workgroup> tallies: array<atomic<u32>, TALLIES>;
var<workgroup> is_due: bool;

// Takes one class out of the row at a time. Most rows hold only one or two.
fn tally(row: Row) {
    let unshaded = Row(vec4u(0u, 0u, row.low.zw), row.high);
    var left = ALL;
    while left != 0u {
        let code = code_in(unshaded, firstTrailingBit(left));
        let alike = ~differs(unshaded, row_of(code));
        atomicAdd(&tallies[class_of(code)], countOneBits(alike));
        left &= ~alike;
    }
}

// A workgroup has a chunk, and each of its threads looks after one class.
@compute @workgroup_size(TALLIES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = group.x;
    atomicStore(&tallies[thread], 0u);
    if thread == 0u { is_due = take_dirty(chunk, DIRTY_CENSUS); }
    workgroupBarrier();

    if is_due {
        for (var row = thread; row < CHUNK_ROWS; row += TALLIES) { tally(load_row(chunk * CHUNK_ROWS + row)); }
    }
    workgroupBarrier();

    if is_due {
        let count = atomicLoad(&tallies[thread]);
        atomicAdd(&totals[thread], count - by_chunk[chunk * TALLIES + thread]);
        by_chunk[chunk * TALLIES + thread] = count;
    }
}
