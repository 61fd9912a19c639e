// The bodies that are on the move, and the runs that they are made of. A body keeps the runs that the
// last survey found, and says how far it has moved and turned since.
// From Rust: BODY_BYTES, SLOT_BYTES, BODY_BITS.

import package::fixed::magnitude;
import package::solids::runs::{body_of, record_of, solid_runs};
import package::solids::shears::{Attitude, QUARTER_TURN, arm_turned, projected, shears_along, turned, turned_back};

// It is not among the moving runs.
const RESTING = 0u;
// It is, but has come to a halt.
const STOPPED = 1u;
const FREE = 2u;
const TURNING = 3u;
// It has hit something, and takes a tick to break.
const BREAKING = 4u;

// A body of fewer cells is not worth a large survey.
const SMALL_BODY = 64u;

const ROLL_UNIT = QUARTER_TURN >> 15u;

// Lengths are in cells, and fractions and speeds in SPEED_UNIT.
struct Body {
    // Its lowest and highest cell at the survey.
    low: vec3i,
    high: vec3i,
    travelled: vec3i,
    fraction: vec3i,
    velocity: vec3i,
    // The way that it moves on this tick, by `distance`.
    step: vec3i,
    // A cell on the edge that it turns about, and the way that it goes over: along an axis or a diagonal.
    pivot: vec3i,
    heading: vec3i,
    // Where its shears round.
    phases: vec3i,
    // What its last turn left it with, which a trial does not change.
    attitude: Attitude,
    // Its centre of mass from the pivot if it had no tilt, along the heading and up, in sixteenths.
    centre: vec2i,
    // The liquid's velocity along x and z.
    current: vec2i,
    // Its shears at the survey, now, and after this tick.
    first_shears: u32,
    shears: u32,
    next_shears: u32,
    distance: i32,
    mode: u32,
    mass: u32,
    cell_count: u32,
    // The square of its radius of gyration about the pivot.
    inertia: i32,
    // Its tilt as this turn began, now, and after this tick.
    first_tilt: i32,
    tilt: i32,
    next_tilt: i32,
    // If it is afloat, and so turns about its centre, the tilt that it must add to lie flat. Otherwise 0.
    roll: i32,
    // In radians a tick, of which QUARTER_TURN is one.
    spin: i32,
    // That of its last turn about an edge, until it is judged to stand.
    last_spin: i32,
    // Whether that is carrying it over this edge, against its weight.
    is_coasting: u32,
    // If it is rolling freely, the square of its level speed. Otherwise 0.
    energy: i32,
    // The cells by which it has then come down, that are not yet in its energy.
    descent: i32,
    // The most cells that one move of a free roll takes it on.
    longest_move: i32,
    // 1 if this turn lifts it by a cell, to clear what its roughness catches on.
    hop: i32,
    // Whether it has yet to find out if it has room to turn.
    is_trying: u32,
    // How many times a turn that was blocked has been halved.
    caution: u32,
    // The cells of powder that it has turned through.
    ploughed: u32,
    // In a liquid: its surface, or else 0, and what speeds the body up until it has gone `travel` cells.
    level: i32,
    lift: i32,
    travel: i32,
    // Whether it touches a liquid.
    is_wet: u32,
    // The liquid that has come in through its bottom, and the ticks for which it will go on bailing in vain.
    shipped: i32,
    patience: i32,
    // Whether it has moved since it was last at rest.
    has_moved: u32,
    // The speed of its last landing, and the height at which it hit.
    impact: i32,
    impact_height: i32,
    // The random bits of the tick that it has planned, until that is concluded. They are never 0.
    salt: u32,
    // How many times it has turned back the way that it came.
    reversals: i32,
    // Whether it has been found to be round, since it last had its true shape at rest.
    was_round: u32,
    // How many of its tries in a row have had to yield to another body.
    yields: u32,
}

// What a tick's passes find out.
struct Findings {
    // By how many cells it cannot go the whole distance, and one more than the highest that is in the way.
    shortfall: atomic<i32>,
    obstacle: atomic<i32>,
    // By how many the cargo that it pushes holds it back.
    hindrance: atomic<i32>,
    // The powder, the liquid and the liquid's mass that it is pushing aside.
    powder: atomic<u32>,
    liquid: atomic<u32>,
    liquid_mass: atomic<u32>,
    // Whether it is about to meet a liquid.
    wets: atomic<u32>,
    // Whether any cell has somewhere new to go, which in a slight turn none may.
    stirs: atomic<u32>,
    // Whether it must let another body go first.
    yields: atomic<u32>,
    // The columns of liquid in its hold, and how many of them were bailed.
    flooded: atomic<u32>,
    bailed: atomic<u32>,
    // The cells that are still rigid, if it is tumbling when a survey begins.
    unbroken: atomic<u32>,
}

// A body's centre of mass in sixteenths, a bit for each way in which it might yet go over, and the edges of its footing.
// One that is afloat has for each edge the `pair` of its roll that way, in ROLL_UNIT, and of the arm that drives it.
struct Stance { centre: vec3i, untried: u32, edges: array<u32, 8> }

struct Slot { @size(BODY_BYTES) body: Body, stance: Stance, found: Findings }

// `in_use` counts records for a save, with this head and the unused body 0. It is 0 if none moves.
// `breaking` is how many cells may shatter on this tick, and `fronts` how many are listed by runs and by cells.
struct Bodies { in_use: atomic<u32>, fronts: array<atomic<u32>, 2>, @size(SLOT_BYTES - 12u) breaking: u32, items: array<Slot> }
struct MovingRuns { in_use: atomic<u32>, count: atomic<u32>, items: array<u32> }

var<storage, read_write> solid_bodies: Bodies;
var<storage, read_write> moving_runs: MovingRuns;

fn moving_count() -> u32 { return max(atomicLoad(&moving_runs.in_use), 2u) - 2u; }

fn list_if_moving(run: u32) {
    if solid_bodies.items[body_of(run)].body.mode == RESTING { return; }
    let slot = atomicAdd(&moving_runs.count, 1u);
    moving_runs.items[slot] = run;
    atomicMax(&moving_runs.in_use, slot + 3u);
    if slot == 0u { solid_runs.in_use = record_of(solid_runs.count) + 2u; }
}

// One more than the last body.
fn end_of_bodies() -> u32 { return max(atomicLoad(&solid_bodies.in_use), 1u) - 1u; }

fn clear_findings(id: u32) {
    atomicStore(&solid_bodies.items[id].found.shortfall, 0);
    atomicStore(&solid_bodies.items[id].found.obstacle, 0);
    atomicStore(&solid_bodies.items[id].found.hindrance, 0);
    atomicStore(&solid_bodies.items[id].found.powder, 0u);
    atomicStore(&solid_bodies.items[id].found.liquid, 0u);
    atomicStore(&solid_bodies.items[id].found.liquid_mass, 0u);
    atomicStore(&solid_bodies.items[id].found.stirs, 0u);
    atomicStore(&solid_bodies.items[id].found.wets, 0u);
    atomicStore(&solid_bodies.items[id].found.yields, 0u);
    atomicStore(&solid_bodies.items[id].found.flooded, 0u);
    atomicStore(&solid_bodies.items[id].found.bailed, 0u);
    atomicStore(&solid_bodies.items[id].found.unbroken, 0u);
}

// Where the cell that is here under one pair of shears is under another.
fn retilted(body: Body, cell: vec3i, old: u32, shears: u32) -> vec3i {
    // The compiler can leave out all that follows from a heading's being level.
    let heading = vec3i(body.heading.x, 0, body.heading.z);
    let upright = turned_back(cell - body.pivot, shears_along(heading, old), body.phases, heading);
    return body.pivot + turned(upright, shears_along(heading, shears), body.phases, heading);
}

// From the edge that a body turns about to one of its cells.
fn radius_of(body: Body, cell: vec3i) -> i32 {
    return magnitude(vec2i(projected(dot(cell - body.pivot, body.heading), body.heading), cell.y - body.pivot.y));
}

// How far its centre of mass is out from that edge, in sixteenths.
fn lever_of(body: Body) -> i32 { return arm_turned(body.centre, body.shears).x; }

// Where a surveyed cell is now.
fn placed(body: Body, cell: vec3i) -> vec3i { return retilted(body, cell, body.first_shears, body.shears) + body.travelled; }

// Where a cell goes on this tick, if the body goes this far.
fn ahead_of(body: Body, cell: vec3i, distance: i32) -> vec3i {
    return retilted(body, cell - body.travelled, body.shears, body.next_shears) + body.travelled + body.step * distance;
}

// How many steps a cell takes along such a path.
fn length_of(path: vec3i) -> i32 { return max(abs(path.x), max(abs(path.y), abs(path.z))); }

// The cell that comes here.
fn behind(body: Body, cell: vec3i, distance: i32) -> vec3i {
    return retilted(body, cell - body.travelled - body.step * distance, body.next_shears, body.shears) + body.travelled;
}

// Where the cell that is here now was at the survey.
fn surveyed(body: Body, cell: vec3i) -> vec3i { return retilted(body, cell - body.travelled, body.shears, body.first_shears); }

fn wants_to_move(body: Body) -> bool { return body.distance > 0 || body.next_shears != body.shears; }

fn is_tumbling(body: Body) -> bool { return body.mode == TURNING || body.last_spin != 0; }

fn rolls_freely(body: Body) -> bool { return body.energy != 0; }

// Whether its runs are still rows.
fn is_straight(body: Body) -> bool { return body.shears == body.first_shears; }

fn is_displaced(body: Body) -> bool { return any(body.travelled != vec3i(0)) || !is_straight(body); }
