// From a stratum's depth and speeds to the `Level` that its neighbours see.
// From Rust: GRAVITY_IN_CELLS.

import package::bits::flag;
import package::fixed::{CELL_A_TICK, ONE, divided, fraction_of, halves, magnitude, pair, part_of};
import package::flow::strata::{
    ASLEEP, DEEP, DRAWS, FALL_STEPS, FRESH, FULL, HELD, INERTIA, LEVEL_INERTIA, LEVEL_OVERHANGS, Level, Motion, OVERHANGS, PRESSED,
    RIDES, RUSHES, SEALED, STEP_TICKS, STUCK, SUBSTEPS, Stratum, StratumState, UNREST, WELCOMES, WETTED, has, with_flag,
};

// As a speed a tick.
const GRAVITY = i32(GRAVITY_IN_CELLS * f32(CELL_A_TICK));
// Friction for each tick: this much, and ROUGHNESS x speed / depth³ more.
const DRAG = ONE / 400;
const ROUGHNESS = ONE / 2;
// That also stands for the ripples and the drops of a film, which a full pipe has none of.
const PIPE_ROUGHNESS = ONE / 8;
// Past this speed friction rises steeply, whatever the direction, since a window's own limit would
// make fast fronts square.
const TOP_SPEED = CELL_A_TICK * SUBSTEPS * 19 / 32;
// Its speeds in, or out, add up to no more, or a substep would take more than it has.
const MOST_OUTFLOW = CELL_A_TICK * SUBSTEPS * 3 / 4;
// A deeper heap of thick liquid is held back by its own stretching, no less than by the ground.
const DEEPEST_SHEAR = 8;
// A thick liquid stops where depth x slope is under this share of its viscosity, and this many cells.
const YIELD_SHARE = 24;
const MOST_YIELD = 4 * ONE;
// So does any layer that RIDES, under this. That holds oil where its underside slopes by about 1 in 30.
const RIDING_YIELD = ONE / 256;
// It creeps at about this speed even so, or it could never start.
const CREEP = 64;
// One at least this thick, which is about 50 Pa·s, is stuck below this speed. So it rests in a finite time.
const THICK = ONE;
const SLOWEST_THICK = CELL_A_TICK / 400;
// A faster front does not wait for the depth of a puddle, or it would grow facets. A slower one must, or it would leave holes.
const RUSHING = CELL_A_TICK / 2;
// In a tick, a surface sinks by at most this, and its depth over so many ticks.
const SLOWEST_SINKING = ONE * 3 / 4;
const SINKING_TICKS = 80;
// Below this depth the limit lifts, by what it lacks over so many ticks, since that is where a real column is at its
// fastest. If it lifted more slowly, a large dam's front would lag.
const TALL = 48 * ONE;
const EASING_TICKS = 24;
// One that was still starts at this pace, and gains speed as a fall does. For the same front's sake, a deep one
// starts at its depth past half of TALL over so many ticks.
const FIRST_SINKING = ONE * 5 / 8;
const HEAD_START_TICKS = 32;
// A stratum with so fast an outflow, or so little depth, is part of a collapse that began elsewhere.
const COLLAPSING = CELL_A_TICK / 64;
const SHALLOW = 2 * ONE;
// Head for each cell of net inflow, which damps the shortest waves.
const DAMPING = 4;

// Speeds and volumes in a `Level` are in these coarser units.
const COARSE_SPEED = 128;
const COARSE_VOLUME = 512;

// The head that a gap gains from being pressed, or else to damp its ripples.
fn pressure_in(overfill: i32, net: i32, stiffness: i32, depth: i32, speed: i32, is_pressed: bool) -> i32 {
    // In a current that outruns its waves, damping would feed them.
    let slowness = ONE - fraction_of(divided(speed, 1024) * divided(speed, 1024), part_of(min(depth, DEEP * ONE), GRAVITY));
    let damping = part_of(min(DAMPING * 256, divided(DEEP / 2 * fraction_of(ONE, depth), 256)), slowness);
    // In a fast pipe it would leave the shortest wave no margin, and that would ring for ever.
    let lead = select(net / 2, net / 8, speed > RUSHING);
    let excess = clamp(overfill + lead, -(1 << 29) / DEEP, (1 << 29) / DEEP);
    return select(net / 16 * damping / 16, excess * stiffness, is_pressed);
}

// The mean of the speeds on opposite sides. A closed side does not count.
fn velocity_of(speeds: vec4i) -> vec2i {
    let sum = speeds.xz - speeds.yw;
    return select(sum / 2, sum, (speeds.xz == vec2i(0)) | (speeds.yw == vec2i(0)));
}

// The share of its speed that liquid keeps in a substep.
fn slip_of(speed: i32, depth: i32, viscosity: i32, is_pressed: bool, rides: bool) -> i32 {
    let thinness = fraction_of(ONE, depth);
    let grip = part_of(part_of(divided(speed, CELL_A_TICK / ONE), select(ROUGHNESS, PIPE_ROUGHNESS, is_pressed)), thinness);
    let shear = max(thinness, ONE / DEEPEST_SHEAR);
    let friction = DRAG + part_of(part_of(grip, thinness), thinness) + part_of(part_of(viscosity, shear), shear)
        + divided(max(speed - TOP_SPEED, 0), 16);
    let strength = clamp(divided(viscosity, YIELD_SHARE), select(0, RIDING_YIELD, rides), MOST_YIELD);
    let yield_loss = part_of(part_of(strength, GRAVITY / SUBSTEPS), thinness);
    // Friction is implicit: the loss is to the speed that is left.
    let plain = fraction_of(ONE, ONE + divided(friction, SUBSTEPS));
    return part_of(plain, fraction_of(speed + CREEP, speed + CREEP + part_of(yield_loss, plain)));
}

// Its `FALL_STEPS` after this step.
fn fall_steps_after(level: Level, motion: Motion) -> i32 {
    let is_falling = motion.net < 0 || dot(max(motion.speeds, vec4i(0)), vec4i(1)) > COLLAPSING;
    let steps = clamp((motion.feed & FALL_STEPS) + select(-1, 1, is_falling), 0, FALL_STEPS);
    return select(steps, FALL_STEPS, level.top - level.base < SHALLOW);
}

// The equations would let a column sink far faster than it could fall. This is the share of its
// speeds that keeps it near the pace of such a fall.
fn brake_of(outward: i32, spreading: i32, net: i32, depth: i32, fall_steps: i32) -> i32 {
    let gained = fall_steps * (GRAVITY * STEP_TICKS / (CELL_A_TICK / ONE));
    let from_rest = max(FIRST_SINKING, divided(max(depth - TALL / 2, 0), HEAD_START_TICKS)) + gained;
    let limit = min(from_rest, SLOWEST_SINKING + divided(depth, SINKING_TICKS) + divided(max(TALL - depth, 0), EASING_TICKS));
    // Its surface may only be moving along, or its windows may be shallow, so both measures must agree.
    let by_speeds = fraction_of(limit, part_of(min(depth, DEEP * ONE), min(divided(max(spreading, 0), CELL_A_TICK / ONE), ONE)));
    let kept = max(by_speeds, fraction_of(limit, max(-net, 0) * SUBSTEPS));
    return ONE - select(fraction_of(part_of(spreading, ONE - kept), outward), 0, kept == ONE);
}

// As if it were alone in its gap. `stratify` amends it where it is not.
fn state_of(stratum: Stratum, span: u32, before: Motion, carried: vec2u) -> StratumState {
    var motion = before;
    let base = halves(stratum.base_and_cells).x * ONE;
    let cells = halves(stratum.base_and_cells).y * ONE;
    let vacancy = halves(stratum.vacancy_and_stiffness).x * ONE;
    let is_sealed = has(motion.status, SEALED);
    let is_pressed = is_sealed || motion.extra > vacancy;
    let depth = max(cells + select(motion.extra, vacancy, is_pressed), 0);
    let velocity = velocity_of(motion.speeds);
    let outward = dot(max(motion.speeds, vec4i(0)), vec4i(1));
    let spreading = dot(motion.speeds, vec4i(1));
    // A peak flows every way at once, and must not be taken for still.
    let speed = max(magnitude(velocity), divided(max(spreading, 0), 4));
    let stiffness = halves(stratum.vacancy_and_stiffness).y;
    let pressure = pressure_in(motion.extra - vacancy, motion.net, stiffness, depth, speed, is_pressed);
    motion.status = with_flag(motion.status, PRESSED, is_pressed);

    let inertia = (motion.status / INERTIA) * LEVEL_INERTIA;
    let flags = select(inertia, 0u, is_pressed) | flag(motion.status & OVERHANGS, LEVEL_OVERHANGS)
        | flag(motion.status & (WETTED | DRAWS | FULL), WELCOMES) | flag(motion.status & FRESH, HELD)
        | select(ASLEEP, 0u, has(motion.status, UNREST))
        | select(0u, STUCK, stratum.viscosity >= THICK && speed < SLOWEST_THICK) | select(0u, RUSHES, speed > RUSHING);
    let brake = select(brake_of(outward, spreading, motion.net, depth, motion.feed & FALL_STEPS), ONE, is_pressed);
    let throttle = fraction_of(MOST_OUTFLOW, max(max(outward - spreading, outward), MOST_OUTFLOW));
    let rides = has(stratum.density_and_traits, RIDES);
    let slip = min(slip_of(speed, depth, stratum.viscosity, is_pressed, rides), min(throttle, brake));
    let slip_and_flags = pair(min(slip, ONE - 1), i32(flags));
    let coarse = velocity / COARSE_SPEED;
    let top = base + depth;
    return StratumState(Level(span, base, top, top + stratum.load + pressure, slip_and_flags, pair(coarse.x, coarse.y), carried), motion);
}
