// From Rust: TALLIES, THREADS, stale_counts.

import package::grid::addressing::CHUNK_ROWS;
import package::grid::cells::load_row;
import package::grid::row::{class_of, code_in, row_of, same_class};

var<storage, read_write> totals: array<atomic<u32>>;
var<storage, read_write> by_chunk: array<u32>;

var<workgroup> tallies: array<atomic<u32>, TALLIES>;

// A workgroup has a chunk. Its threads share out the rows, and then the classes.
@compute @workgroup_size(THREADS)
fn count_cells(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = stale_counts.items[group.x];
    for (var at = thread; at < TALLIES; at += THREADS) { atomicStore(&tallies[at], 0u); }
    workgroupBarrier();

    // Most of a chunk is like its first cell, which is counted with no atomics.
    let first = code_in(load_row(chunk * CHUNK_ROWS), 0u);
    var like_first = 0u;
    for (var at = thread; at < CHUNK_ROWS; at += THREADS) {
        let row = load_row(chunk * CHUNK_ROWS + at);
        var left = ~same_class(row, row_of(first));
        like_first += countOneBits(~left);
        while left != 0u {
            let code = code_in(row, firstTrailingBit(left));
            let alike = same_class(row, row_of(code));
            atomicAdd(&tallies[class_of(code)], countOneBits(alike));
            left &= ~alike;
        }
    }
    atomicAdd(&tallies[class_of(first)], like_first);
    workgroupBarrier();

    for (var at = thread; at < TALLIES; at += THREADS) {
        let count = atomicLoad(&tallies[at]);
        atomicAdd(&totals[at], count - by_chunk[chunk * TALLIES + at]);
        by_chunk[chunk * TALLIES + at] = count;
    }
}
