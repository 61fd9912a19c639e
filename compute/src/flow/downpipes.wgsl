// Liquid that hangs in a pipe, or stands over a hole, is moved by the fall pass, and the flow puts as much back
// on top. Left to speed up, it would tear: a siphon would break, and a hole would open a shaft to the surface.

import package::fixed::{ONE, fraction_of, halves, part_of};
import package::flight::flyers::SPEED_UNIT;
import package::flow::nozzles::free_fall;
import package::flow::strata::{FALSE_FLOOR, HANGS, MAIN, MOST_DEALT, SEALED, Stratum, StratumState, UNREST, floor_of, has, roof_of};
import package::grid::dirty::mark_dirty;
import package::grid::tiles::cell_in;
import package::sim::speeds::{FALL_UNIT, FASTEST_FALL, PATCH_SIDE, Patches, pack_patches, patches_index};

// The words of `sim/speeds.wgsl`, each of two patches.
var<storage, read_write> fall_speeds: array<array<atomic<u32>, 2>>;

// Just under a cell a tick, which is what the flow can put back under a roof.
const PIPE_SPEED = FALL_UNIT * 15u / 16u;
// More cells than a patch has, so that a held word wins over any other.
const HELD_COUNT = 127u;

// The depth that sinks through a hole in a tick. For a thin liquid that is 0.6 of the speed of a fall from its head.
fn discharge_of(head: i32, viscosity: i32) -> i32 {
    return part_of(free_fall(head) * (ONE / SPEED_UNIT) * 3 / 5, fraction_of(ONE, ONE + viscosity));
}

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
    } else if has(stratum.density_and_traits, FALSE_FLOOR) && has(state.motion.status, MAIN) {
        // Suction does not count, since air gets in by any hole.
        let speed = u32(discharge_of(max(state.level.head, state.level.top) - floor * ONE, stratum.viscosity)) / (u32(ONE) / FALL_UNIT);
        let mouth = (floor - 1) & -PATCH_SIDE;
        hold(column, mouth, top, speed);
        // A jet with no two cells of air together would be taken for part of the pool that it lands in.
        if mouth != 0 { hold(column, mouth - 1, mouth, speed * 5u / 2u); }
    }
}
