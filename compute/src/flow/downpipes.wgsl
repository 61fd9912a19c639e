// Liquid that hangs in a pipe, or stands over a hole, is moved by the fall pass, and the flow puts as much back
// on top. Left to speed up, it would tear: a siphon would break, and a hole would open a shaft to the surface.

import package::fixed::{ONE, halves};
import package::flight::flyers::SPEED_UNIT;
import package::flow::nozzles::free_fall;
import package::flow::strata::{FALSE_FLOOR, HANGS, MOST_DEALT, SEALED, Stratum, StratumState, UNREST, floor_of, has, roof_of};
import package::grid::dirty::mark_dirty;
import package::grid::tiles::cell_in;
import package::sim::speeds::{FALL_UNIT, FASTEST_FALL, PATCH_SIDE, Patches, pack_patches, patches_index};

// The words of `sim/speeds.wgsl`, each of two patches.
var<storage, read_write> fall_speeds: array<array<atomic<u32>, 2>>;

// Just under a cell a tick, which is what the flow can put back under a roof.
const PIPE_SPEED = FALL_UNIT * 15u / 16u;
// A sharp hole passes this share of a fall's speed, out of FALL_UNIT. Its jet has all of it.
const DISCHARGE = FALL_UNIT * 3u / 5u;
// More cells than a patch has, so that a held word wins over any other.
const HELD_COUNT = 127u;

// Sets the speed of a column's cells from `low` to under `high`.
fn hold(column: vec2i, low: i32, high: i32, speed: u32) {
    let held = pack_patches(Patches(vec4u(HELD_COUNT), vec4u(min(speed, FASTEST_FALL)))).x;
    for (var y = low & -PATCH_SIDE; y < high; y += PATCH_SIDE) {
        atomicMax(&fall_speeds[patches_index(cell_in(column, y))][column.x / (2 * PATCH_SIDE) % 2], held);
    }
    // Only the fall pass takes such a word away again.
    mark_dirty(cell_in(column, low), cell_in(column, high - 1));
}

fn hold_back(stratum: Stratum, state: StratumState) {
    if !has(state.motion.status, UNREST) { return; }
    let column = halves(stratum.column);
    let floor = floor_of(state.level);
    let top = min(halves(stratum.tops).x + MOST_DEALT, roof_of(state.level));
    if has(stratum.density_and_traits, HANGS) && has(state.motion.status, SEALED) {
        hold(column, floor, top, PIPE_SPEED);
    } else if has(stratum.density_and_traits, FALSE_FLOOR) {
        // Suction does not count, since air gets in by any hole.
        let speed = u32(free_fall(max(state.level.head, state.level.top) - floor * ONE)) * FALL_UNIT / u32(SPEED_UNIT);
        let mouth = (floor - 1) & -PATCH_SIDE;
        hold(column, mouth, top, speed * DISCHARGE / FALL_UNIT);
        if mouth != 0 { hold(column, mouth - 1, mouth, speed); }
    }
}
