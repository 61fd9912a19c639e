// The equations know nothing of motion up and down, so liquid that is driven up a narrow shaft would
// only well over its rim. Here it spurts.

import package::flight::flyers::SPEED_UNIT;
import package::flow::fixed::{CELL_A_TICK, ONE, square_root};
import package::flow::level::GRAVITY;
import package::flow::strata::{Level, PRESSED, SUBSTEPS, StratumState, floor_of, has, roof_of};

// A shaft is at least this deep, and is fed from at least this far above its surface.
const SHAFT = 4;
const LEAST_HEAD = 6 * ONE;
// Cells leave from this far below the rim.
const THROAT = 8;
const SLOWEST_SPURT = SPEED_UNIT / 3;

// Whether it is open, deep, and far below the surface of its body.
fn may_spurt(state: StratumState) -> bool {
    let level = state.level;
    return !has(state.motion.status, PRESSED) && level.top - level.base >= SHAFT * ONE && state.motion.feed - level.top >= LEAST_HEAD;
}

// What is known of a nozzle from its four sides: the lowest rim, and how many are walls.
struct Walls { rim: i32, count: u32 }

fn with_side(walls: Walls, own: Level, highest: Level, link: u32) -> Walls {
    let rim = select(floor_of(highest), roof_of(own), link == 0u);
    if rim < floor_of(own) + SHAFT { return walls; }
    return Walls(min(walls.rim, rim), walls.count + 1u);
}

// The height from which its cells leave and their speed, which is 0 if they do not.
fn spurt_of(state: StratumState, walls: Walls) -> vec2i {
    let rising = state.motion.net * SUBSTEPS / (ONE / SPEED_UNIT);
    let over_rim = state.level.top / ONE - walls.rim;
    let spurts = may_spurt(state) && walls.count >= 2u && over_rim > -THROAT && (rising >= SLOWEST_SPURT || over_rim >= 0);
    // A short pipe gives about 0.8 of the speed of a fall from the surface.
    return vec2i(max(walls.rim - THROAT, floor_of(state.level) + SHAFT), select(0, free_fall(state.motion.feed - walls.rim * ONE) * 4 / 5, spurts));
}

// The speed after a fall from this height, in SPEED_UNITs.
fn free_fall(height: i32) -> i32 {
    return square_root(2 * GRAVITY * SPEED_UNIT / (CELL_A_TICK / SPEED_UNIT) / 16 * clamp(height / (ONE / 16), 0, 16 * 1024));
}
