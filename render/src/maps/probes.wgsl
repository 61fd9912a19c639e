// Light probes: one in each block of `scene.lamp_block` cells, standing in a cell that lets light through.
// From Rust: Probe.

import package::common::scene::scene;
import package::common::walk::{ROW_BOX, cells_passed, leave_box, walk_from};
import package::maps::read::masks;
import package::maps::volumes::blocks_in_world;
import zandbak_compute::grid::addressing::row_index;

fn probe_counts() -> vec3i { return vec3i(blocks_in_world(scene.lamp_block)); }

fn is_probe(block: vec3i) -> bool { return all(vec3u(block) < vec3u(probe_counts())); }

fn probe_index(block: vec3i) -> u32 {
    let counts = probe_counts();
    return u32((block.y * counts.z + block.z) * counts.x + block.x);
}

fn probe_count() -> u32 { return probe_index(probe_counts() - 1) + 1u; }

fn block_of_probe(index: u32) -> vec3i {
    let counts = vec3u(probe_counts());
    return vec3i(vec3u(index % counts.x, index / (counts.x * counts.z), index / counts.x % counts.z));
}

// A probe's `state` is its cell within the block, four bits an axis, and these flags.
const PLACE_SHIFTS = vec3u(0u, 4u, 8u);
// The block has such a cell, so the probe exists.
const HAS_ROOM = 1u << 12u;
const IS_EMPTY = 1u << 13u;
// No such cell has a massive one right above it.
const IS_UNROOFED = 1u << 14u;
const HAS_OPEN_TOP = 1u << 15u;

// A probe's word of links has a bit for each axis along which it sees the next probe, and this flag:
// all the room in the 2x2x2 blocks from its own is one piece.
const IS_UNDIVIDED = 8u;

fn probe_point(block: vec3i, state: u32) -> vec3f {
    return vec3f(block) * scene.lamp_block + vec3f((vec3u(state) >> PLACE_SHIFTS) & vec3u(15u)) + 0.5;
}

// 0 or 1 along each axis, for a corner from 0 to 7.
fn corner_offset(corner: u32) -> vec3i { return vec3i((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)); }

// Whether no massive cell lies on the line between two points within the chunks. Unless `matters`,
// it does not look.
fn is_unblocked(start: vec3f, end: vec3f, matters: bool) -> bool {
    var walk = walk_from(start, end - start, 0.0);
    var blocked = 0u;
    while matters && blocked == 0u && walk.at < 1.0 {
        let next = leave_box(walk, ROW_BOX);
        blocked = masks[row_index(walk.cell)].massive & cells_passed(walk, min(next.at, 1.0));
        walk = next;
    }
    return blocked == 0u;
}
