// A round body that has got going down a slope rolls freely, with no edge to wait for. It turns about its centre as that
// moves on, in low bounces. At each its speed takes in the height that it has lost or gained, so it never gets energy for nothing.

import package::fixed::{fraction_of, scaled, square_root};
import package::flight::flyers::{GRAVITY, SPEED_UNIT};
import package::grid::addressing::UP;
import package::solids::bodies::{BREAKING, Body, FREE};
import package::solids::shears::{QUARTER_TURN, projected, shears_at, stride_of, tilt_added};
import package::solids::stance::{middle_cell, pivoted};

// What a cell of height adds to the square of its speed. Two sevenths of a ball's energy are in its spin.
const CELL_ENERGY = 2 * GRAVITY * SPEED_UNIT * 5 / 7;
// It keeps its speed on a slope of one in this.
const RESISTANCE = 12;
const SLOWEST = SPEED_UNIT / 8;
const FASTEST = 2 * SPEED_UNIT;
// The most that one move takes it on, when it has been held up, and lifts it.
const LONGEST_MOVE = 3;
const HIGHEST_BUMP = 2;
// The most cells of a fall that one bounce turns into speed.
const DEEPEST_STEP = 4;
// A swing through a valley that is deeper than this does not count as rocking.
const DEEPEST_ROCK = 12;
// A grain that it meets takes as much energy as this many of its cells have.
const GRAIN_DRAG = 16u;

// Takes a body that is about to go over an edge.
fn set_rolling(id: u32, tipping: Body, is_laden: bool) -> Body {
    var body = pivoted(tipping, middle_cell(id));
    body.centre = vec2i(0, 8 * (body.high.y - body.low.y + 1));
    let speed = clamp(body.spin / 16 * body.centre.y / (QUARTER_TURN / SPEED_UNIT), 2 * SLOWEST, FASTEST);
    body.energy = speed * speed;
    // In longer moves a cargo would jump its walls.
    body.longest_move = select(LONGEST_MOVE, 1, is_laden);
    body.spin = 0;
    body.is_trying = 0u;
    return body;
}

// Its speed along each level axis of its heading.
fn pace_of(body: Body) -> i32 { return projected(square_root(body.energy), body.heading); }

// How far its planned move takes it along the ground, in sixteenths.
fn length_rolled(body: Body) -> i32 { return projected(16 * dot(body.step, body.heading), body.heading); }

// Its `fraction` is along its heading and up. After a try that was blocked, it keeps to the height that `bounced` chose.
fn planned_roll(rolling: Body) -> Body {
    var body = rolling;
    body.fraction.x = min(body.fraction.x + pace_of(body), (body.longest_move + 1) * SPEED_UNIT - 1);
    if body.caution == 0u {
        body.velocity.y -= GRAVITY;
        body.fraction.y = max(body.fraction.y + body.velocity.y, -body.longest_move * SPEED_UNIT);
    }
    var due = body.fraction.xy >> vec2u(countTrailingZeros(u32(SPEED_UNIT)));
    // Its last try is its shortest, which swings its front down least.
    if due.y >= HIGHEST_BUMP { due.x = 1; }
    body.step = body.heading * due.x + UP * due.y;
    body.distance = i32(any(due != vec2i(0)));
    // Tilts go right round, from a quarter turn back.
    let tilt = body.tilt + tilt_added(body.shears, length_rolled(body) * QUARTER_TURN / body.centre.y);
    body.next_tilt = select(tilt, tilt - 4 * QUARTER_TURN, tilt > 3 * QUARTER_TURN);
    body.next_shears = shears_at(body.next_tilt, 0);
    return body;
}

// The survey that follows takes it from edge to edge again.
fn roll_ended(rolling: Body, mode: u32) -> Body {
    var body = rolling;
    body.mode = mode;
    body.velocity += body.heading * pace_of(body);
    body.energy = 0;
    body.has_moved = 1u;
    body.fraction = vec3i(0);
    return body;
}

// One that is blocked tries a higher way, unless it has met a wall, or a bump that it is too slow to climb.
fn bounced(blocked: Body) -> Body {
    var body = blocked;
    if body.step.y >= min(1 + body.energy / CELL_ENERGY + max(body.descent, 0), HIGHEST_BUMP) {
        body.impact = square_root(body.energy);
        return roll_ended(body, BREAKING);
    }
    body.caution = 1u;
    body.velocity.y /= 2;
    body.fraction.y = (max(body.step.y + 1, body.step.y / 2) + 1) * SPEED_UNIT - 1;
    return body;
}

fn rolled_on(rolling: Body) -> Body {
    var body = rolling;
    body.travelled += body.step;
    body.fraction -= vec3i(dot(body.step, body.heading) / stride_of(body.heading), body.step.y, 0) * SPEED_UNIT;
    body.tilt = body.next_tilt;
    body.shears = body.next_shears;
    body.descent -= body.step.y;
    body.energy -= length_rolled(body) * (CELL_ENERGY / RESISTANCE / 16);
    // Its own roughness may lift it by a cell, which it will soon lose again.
    let settled = select(0, body.descent - clamp(body.descent, -1, 0), body.caution != 0u);
    let fastest = min(body.longest_move * SPEED_UNIT, FASTEST);
    body.energy = min(body.energy + min(settled, DEEPEST_STEP) * CELL_ENERGY, fastest * fastest);
    body.descent -= settled;
    if body.energy > DEEPEST_ROCK * CELL_ENERGY { body.reversals = 0; }
    body.caution = 0u;
    return body;
}

// `kept` is the share of its speed that a liquid has left it.
fn after_roll(rolling: Body, has_moved: bool, is_blocked: bool, grains: u32, kept: i32) -> Body {
    var body = rolling;
    let share = fraction_of(i32(body.cell_count), i32(body.cell_count + grains * GRAIN_DRAG));
    if grains != 0u { body.energy = max(scaled(body.energy, share), 1); }
    body.energy = max(scaled(scaled(body.energy, kept), kept), 1);
    if has_moved { body = rolled_on(body); }
    if is_blocked { return bounced(body); }
    let is_falling = -body.velocity.y > square_root(body.energy) + SPEED_UNIT / 2;
    if is_falling || body.energy < SLOWEST * SLOWEST { return roll_ended(body, FREE); }
    return body;
}
