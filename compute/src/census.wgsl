// From Rust: TALLIES, GROUP_SIZE.

import package::grid::addressing::CHUNK_ROWS;
import package::grid::cells::load_row;
import package::grid::dirty::{DIRTY_CENSUS, take_dirty};
import package::grid::row::{ALL, Row, class_of, code_in, row_of, same_class};

var<storage, read_write> totals: array<atomic<u32>>;
var<storage, read_write> by_chunk: array<u32>;

var<workgroup> tallies: array<atomic<u32>, TALLIES>;
var<workgroup> is_due: bool;

// Takes one class out of the row at a time. Most rows hold only one or two.
fn tally(row: Row) {
    var left = ALL;
    while left != 0u {
        let code = code_in(row, firstTrailingBit(left));
        let alike = same_class(row, row_of(code));
        atomicAdd(&tallies[class_of(code)], countOneBits(alike));
        left &= ~alike;
    }
}

// A workgroup has a chunk, and its threads share the classes out.
@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = group.x;
    for (var at = thread; at < TALLIES; at += GROUP_SIZE) { atomicStore(&tallies[at], 0u); }
    if thread == 0u { is_due = take_dirty(chunk, DIRTY_CENSUS); }
    workgroupBarrier();

    if is_due {
        for (var row = thread; row < CHUNK_ROWS; row += GROUP_SIZE) { tally(load_row(chunk * CHUNK_ROWS + row)); }
    }
    workgroupBarrier();

    for (var at = thread; is_due && at < TALLIES; at += GROUP_SIZE) {
        let count = atomicLoad(&tallies[at]);
        atomicAdd(&totals[at], count - by_chunk[chunk * TALLIES + at]);
        by_chunk[chunk * TALLIES + at] = count;
    }
}
