// From Rust: Stream, reserve_blown_columns, reserve_blown_lines.

import package::grid::addressing::grid;
import package::grid::dirty::keep_awake;
import package::grid::row::ALL;
import package::grid::tiles::tile_count;
import package::wind::ground::is_lifted;

var<storage, read> tile_thresholds: array<u32>;
var<storage, read_write> wind_inflow: array<Stream>;

var<workgroup> lowest_threshold: atomic<u32>;

const GROUP_SIZE = 64u;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u { atomicStore(&lowest_threshold, ALL); }
    workgroupBarrier();
    var lowest = ALL;
    for (var tile = thread; tile < tile_count(); tile += GROUP_SIZE) { lowest = min(lowest, tile_thresholds[tile]); }
    atomicMin(&lowest_threshold, lowest);
    workgroupBarrier();
    if thread != 0u { return; }

    // The first record says whether it blows. One more step after it has stopped lays the dust.
    let blows = is_lifted(i32(atomicLoad(&lowest_threshold) + 1u));
    if blows || wind_inflow[0].flux != 0 {
        _ = reserve_blown_columns(grid.size.x * grid.size.z);
        _ = reserve_blown_lines(max(grid.size.x, grid.size.z));
        keep_awake(0u);
    }
    wind_inflow[0].flux = i32(blows);
}
