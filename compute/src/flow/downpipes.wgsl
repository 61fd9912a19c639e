// Liquid that hangs in a pipe is moved by the fall pass. Left to speed up, it would tear, and a siphon would break.

import package::grid::tiles::cell_in;
import package::sim::speeds::{FALL_UNIT, PATCH_SIDE, Patches, pack_patches, patches_index};

// The words of `sim/speeds.wgsl`. Several columns share a patch.
var<storage, read_write> fall_speeds: array<array<atomic<u32>, 2>>;

// Just under a cell a tick, which is what the flow can put back at the top.
const HELD_SPEED = FALL_UNIT * 15u / 16u;

fn hold_back(column: vec2i, floor: i32, top: i32) {
    let place = u32(column.x / PATCH_SIDE) % 4u;
    let shift = place % 2u * 16u;
    let held = pack_patches(Patches(vec4u(u32(PATCH_SIDE * PATCH_SIDE)), vec4u(HELD_SPEED))).x & 0xffffu;
    for (var y = floor & -PATCH_SIDE; y < top; y += PATCH_SIDE) {
        let at = patches_index(cell_in(column, y));
        // In any order, these leave the same bits.
        atomicAnd(&fall_speeds[at][place / 2u], ~((0xffffu ^ held) << shift));
        atomicOr(&fall_speeds[at][place / 2u], held << shift);
    }
}
