// The equations know nothing of motion up and down, so liquid that is driven up a narrow shaft would
// only well over its rim. Here it spurts.

import package::flight::flyers::SPEED_UNIT;
import package::fixed::{CELL_A_TICK, ONE, square_root};
import package::flow::level::GRAVITY;
import package::flow::strata::{Level, PRESSED, SUBSTEPS, StratumState, floor_of, has, roof_of};

// A shaft is at least this deep, and is fed from at least this far above its rim.
const SHAFT = 4;
const LEAST_HEAD = 6 * ONE;
// Cells leave from this far below the rim.
const THROAT = 8;
// Under a lower roof, it is a bend of a pipe.
const HEADROOM = 8;
const SLOWEST_SPURT = SPEED_UNIT / 3;

// Whether a side is closed so far up. Its `rim` is the floor of its highest window, or else the roof.
fn is_wall(rim: i32, own: Level) -> bool { return rim >= floor_of(own) + SHAFT; }

// Whether it is between walls, open, deep, and far below the surface of its body.
fn may_spurt(state: StratumState, walls: u32) -> bool {
    let level = state.level;
    return walls >= 2u && !has(state.motion.status, PRESSED) && level.top - level.base >= SHAFT * ONE
        && state.motion.feed - level.top >= LEAST_HEAD;
}

// What is known of a nozzle from its four sides: the lowest rim, and how many are walls.
struct Walls { rim: i32, count: u32 }

fn with_side(walls: Walls, own: Level, highest: Level, link: u32) -> Walls {
    let rim = select(floor_of(highest), roof_of(own), link == 0u);
    if !is_wall(rim, own) { return walls; }
    return Walls(min(walls.rim, rim), walls.count + 1u);
}

// The height from which its cells leave and their speed, which is 0 if they do not.
fn spurt_of(state: StratumState, walls: Walls) -> vec2i {
    let over_rim = state.level.top / ONE - walls.rim;
    // Once it is over the rim, what leaves by that shows how fast it comes up.
    let outwards = max(state.motion.speeds.xy, state.motion.speeds.zw) / (CELL_A_TICK / SPEED_UNIT);
    let rising = max(state.motion.net * SUBSTEPS / (ONE / SPEED_UNIT), select(0, max(outwards.x, outwards.y) / 2, over_rim >= 0));
    let is_nozzle = roof_of(state.level) - walls.rim >= HEADROOM && state.motion.feed - walls.rim * ONE >= LEAST_HEAD;
    let spurts = may_spurt(state, walls.count) && is_nozzle && over_rim > -THROAT && rising >= SLOWEST_SPURT;
    // A long pipe gives less than a short one, so the liquid's own speed limits it too.
    let speed = min(spurt_speed(state.motion.feed - walls.rim * ONE), 5 * rising);
    return vec2i(max(walls.rim - THROAT, floor_of(state.level) + SHAFT), select(0, speed, spurts));
}

// A short pipe gives about 0.8 of the speed of a fall from the surface.
fn spurt_speed(head: i32) -> i32 { return free_fall(head) * 4 / 5; }

// The speed after a fall from this height, in SPEED_UNITs.
fn free_fall(height: i32) -> i32 {
    return square_root(2 * GRAVITY * SPEED_UNIT / (CELL_A_TICK / SPEED_UNIT) / 16 * clamp(height / (ONE / 16), 0, 16 * 1024));
}
