// Shallow-water ripples run several times faster than real ones. So a wide body that has nothing larger
// dozes: its tiles take only one step in a few, and keep their strata as they are in between.

import package::flow::bodies::{Body, SWIFT, spread_of};
import package::fixed::{CELL_A_TICK, ONE};
import package::flow::level::DRAG;
import package::flow::strata::{DEEP, STEP_TICKS, has};
import package::flow::tiles::{CALM, LIVELY};

const DOZE_STEPS = 4u;
// A body is wide if it has this many open strata, and calm while its heads differ by less than this.
const WIDE = 2048;
const RIPPLE = ONE * 5 / 2;

fn is_dozing(tile_flags: u32, tick_index: u32) -> bool {
    return (tile_flags & (CALM | LIVELY)) == CALM && tick_index % (DOZE_STEPS * u32(STEP_TICKS)) != 0u;
}

// Whether a stratum is in a current, or in a long wave that happens to be level.
fn is_swift(speeds: vec4i, cells: i32) -> bool {
    let speed = max(max(abs(speeds.x), abs(speeds.y)), max(abs(speeds.z), abs(speeds.w)));
    return speed > CELL_A_TICK / 6 || (speed > CELL_A_TICK / 24 && speed * min(cells, DEEP) > CELL_A_TICK * 3 / 4);
}

fn is_calm(body: Body) -> bool { return spread_of(body) < RIPPLE && !has(body.flags, SWIFT); }

// Its speeds, less the drag of the steps that it will miss.
fn after_dozing(speeds: vec4i) -> vec4i { return speeds - speeds / (ONE / (DRAG * STEP_TICKS * i32(DOZE_STEPS - 1u))); }
