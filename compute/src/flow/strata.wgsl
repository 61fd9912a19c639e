// A gap is a run of a column between solids, less the powder that lies on its floor. A stratum is one
// liquid in one gap, wet or dry, and a window is where the gaps of two columns overlap.
//
//          │ air    │ solid │       Each stratum has whole cells, which are the truth, and a smooth
//    top → │~~~~~~~~│───────│ ← lintel    depth that may differ from them by its `extra`. The smooth depth
//          │ water  ⇒ water │       flows through windows, and the cells are dealt to follow it.
//   base → │────────│───────│ ← sill
//
// From Rust: Stratum, StratumState, Level, Motion, STEP_TICKS, SUBSTEPS, RUN, RUN_GROUP.

import package::fixed::{ONE, halves};

// A stratum's four sides, and the components of its `links` and `speeds`, are +x, -x, +z and -z.
fn heading_of(side: u32) -> vec2i { return select(vec2i(1, 0), vec2i(0, 1), side >= 2u) * select(1, -1, side % 2u == 1u); }

fn opposite(side: u32) -> u32 { return side ^ 1u; }

fn on_side(values: vec4i, side: u32) -> i32 {
    let two = select(values.xy, values.zw, side >= 2u);
    return select(two.x, two.y, side % 2u == 1u);
}

// A body is at rest after this many still steps.
const REST_STEPS = 15u;

// `Motion.status`. Its lowest bits count the steps that are left before it is at rest.
const UNREST = 15u;
// It has liquid, and a window over a drop.
const LIP = 1u << 4u;
// It has liquid on three sides or four, so it is slow to give up its last cell: a puddle dries from its corners.
const ENCLOSED = 1u << 5u;
// Its cells reach its roof.
const FULL = 1u << 6u;
// It is full and air cannot get in, so it can hold suction.
const SEALED = 1u << 7u;
// It is sealed and has no past, so it waits a step for its body to give it a pressure.
const FRESH = 1u << 8u;
// It is sealed or overfilled.
const PRESSED = 1u << 9u;
// It has held a cell or passed liquid on since its tile woke.
const WETTED = 1u << 10u;
// It draws a first cell early: that could slide off a drop of two or more, or would leave a hole.
const DRAWS = 1u << 11u;
// More than a trickle went through a window in this step.
const BUSY = 1u << 12u;
// Another stratum of its gap may gain or lose cells in this step, so it may not.
const WAITS = 1u << 13u;
// It is the heaviest of its gap that has cells.
const MAIN = 1u << 14u;
// Such a flow left it while it was a film, which drains with next to no slope.
const DRAINS = 1u << 15u;
// A bit for each side on which the lowest window is its own to join, and one for each that does join.
const OWNS = 1u << 16u;
const JOINS = 1u << 20u;
// It is at the edge of a floor that has air under it, so what leaves downwards falls, however deep it is.
const OVERHANGS = 1u << 24u;
// Seven bits: the share of gravity that goes into moving it up and down, and not along.
const INERTIA = 1u << 25u;

// The lowest bits of `Motion.feed`, which are too fine to matter to it: for how many steps its surface has been falling.
const FALL_STEPS = 31;

// The flags of a `Level`.
// Liquid may come in however thin it is.
const WELCOMES = 1u;
const ASLEEP = 2u;
const HELD = 4u;
// It is thick, and too slow to give up any volume.
const STUCK = 8u;
// Two bits: each of its windows counts as so many halvings shallower.
const NARROWED = 16u;
// It is so fast that it runs onto dry ground however thin it is.
const RUSHES = 64u;
// It shares a full gap with another liquid.
const EDDIES = 128u;
// The eight bits of OVERHANGS and INERTIA.
const LEVEL_OVERHANGS = 256u;
const LEVEL_INERTIA = 512u;

// The traits of a `Stratum`. Its liquid's codes are shades, and not levels.
const SHADED = 1u << 16u;
// Its cells can come and go at the top of the stack, with no others moved.
const ON_TOP = 1u << 17u;
// All the gas over it is air.
const UNDER_AIR = 1u << 18u;
// Its floor is in mid-air, and it hangs from its roof.
const HANGS = 1u << 19u;
// From `settle` on: its body has given up the cells of its jets.
const FUNDED = 1u << 20u;
// It stands over a hole: see `cover_holes.wgsl`.
const FALSE_FLOOR = 1u << 21u;
// The record before it is of the gap under it.
const OVER_GAP = 1u << 22u;
// It is a thin layer that rides on another liquid in a full gap, so only its buoyancy spreads it.
const RIDES = 1u << 23u;
// The rest: the new cells that a pump gives its body.
const SUPPLY = 1u << 24u;

// The deepest window whose waves a substep can follow. A gap under pressure is as stiff as that allows.
const DEEP = 4 * SUBSTEPS * SUBSTEPS;
// A thinner film clings.
const FILM = ONE / 32;
// Under a roof that is no higher, a stack over a hole would tear.
const LOW_ROOF = 4;
// The most cells that a stratum gains or loses in a step.
const MOST_DEALT = 6 * STEP_TICKS;

fn has(status: u32, flags: u32) -> bool { return (status & flags) != 0u; }

fn with_flag(status: u32, flags: u32, is_set: bool) -> u32 { return select(status & ~flags, status | flags, is_set); }

fn floor_of(level: Level) -> i32 { return halves(level.span).x; }

fn roof_of(level: Level) -> i32 { return halves(level.span).y; }

// Whether a full lip has a low roof over the hole before it. Then it throws jets down that, and lays no false floor.
fn is_under_low_roof(lip: StratumState, hole: Level) -> bool {
    return has(lip.motion.status, LIP) && has(lip.motion.status, FULL) && roof_of(hole) <= floor_of(lip.level) + LOW_ROOF;
}

// Whether a liquid can come up through a floor: the gap under it has some, and no other lies on it.
fn may_rise(stratum: Stratum, status: u32, under: Stratum) -> bool {
    return halves(under.base_and_cells).y > 0 && (has(status, MAIN) || halves(stratum.tops).y == halves(stratum.rank_and_floor).y);
}

// Whether a gap is a full pipe, thinner than its floor. Where that turns down it must not be broken.
fn is_siphon(span: vec2i, under: Level, status: u32) -> bool { return has(status, SEALED) && span.x - roof_of(under) > span.y - span.x; }
