// From Rust: GROUP_SIZE.

import package::maps::downsample::ChunkSummary;
import package::maps::probes::{
    HAS_OPEN_TOP, HAS_ROOM, IS_EMPTY, IS_UNDIVIDED, IS_UNROOFED, Probe, block_of_probe, corner_offset, is_probe,
    is_unblocked, probe_count, probe_counts, probe_index, probe_point
};
import zandbak_compute::bits::flag;
import zandbak_compute::faces::sides::step_to;
import zandbak_compute::grid::addressing::grid;

var<storage, read> probes: array<Probe>;
var<storage, read_write> summaries: array<ChunkSummary>;
var<storage, read_write> links: array<u32>;
// For each axis and probe, the links before it in the low half, and those after it in the high half.
var<storage, read_write> runs: array<u32>;

// A run that reaches the open air around the world.
const ENDLESS = 0x7fffu;

fn sees_next(block: vec3i, axis: u32) -> bool {
    let next = block + step_to(2u * axis);
    if !is_probe(next) { return false; }
    let own = probes[probe_index(block)].state;
    let other = probes[probe_index(next)].state;
    let both = own & other & (HAS_ROOM | IS_EMPTY);
    return both != 0u && is_unblocked(probe_point(block, own), probe_point(next, other), both == HAS_ROOM);
}

// With no roof anywhere and nothing in the top layer, any free cell leads up and over to any other.
fn is_undivided(block: vec3i) -> bool {
    var lacking = 0u;
    for (var corner = 0u; corner < 8u; corner++) {
        let offset = corner_offset(corner);
        let state = probes[probe_index(min(block + offset, probe_counts() - 1))].state;
        lacking |= ~state & (IS_UNROOFED | flag(u32(offset.y), HAS_OPEN_TOP));
    }
    return lacking == 0u;
}

@compute @workgroup_size(GROUP_SIZE)
fn link_probes(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= probe_count() { return; }
    let block = block_of_probe(thread.x);
    var found = flag(u32(is_undivided(block)), IS_UNDIVIDED);
    for (var axis = 0u; axis < 3u; axis++) { found |= u32(sees_next(block, axis)) << axis; }
    links[thread.x] = found;
    if thread.x < grid.chunk_count { summaries[thread.x].has_probes = 1u; }
}

fn is_linked(block: vec3i, axis: u32) -> bool {
    return is_probe(block) && ((links[probe_index(block)] >> axis) & 1u) != 0u;
}

// The first probe of each run writes all of it.
@compute @workgroup_size(GROUP_SIZE)
fn measure_runs(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= probe_count() { return; }
    let first = block_of_probe(thread.x);
    for (var axis = 0u; axis < 3u; axis++) {
        let step = step_to(2u * axis);
        if is_linked(first - step, axis) { continue; }
        var count = 0;
        while is_linked(first + count * step, axis) { count++; }
        // The world has a floor, and no other walls.
        let is_open = vec2(!is_probe(first - step) && axis != 1u, !is_probe(first + (count + 1) * step));
        for (var at = 0; at <= count; at++) {
            let run = select(vec2u(vec2i(at, count - at)), vec2u(ENDLESS), is_open);
            runs[axis * probe_count() + probe_index(first + at * step)] = run.x | (run.y << 16u);
        }
    }
}
