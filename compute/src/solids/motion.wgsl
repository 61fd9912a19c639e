// The laws that a body moves by: what it tries on a tick, and what it makes of how that went.

import package::fixed::{ONE, fraction_of, magnitude, scaled};
import package::flight::flyers::{GRAVITY, SPEED_UNIT, TERMINAL_SPEED};
import package::grid::addressing::UP;
import package::solids::bodies::{
    BREAKING, Body, FREE, STOPPED, TURNING, clear_findings, lever_of, rolls_freely, solid_bodies, wants_to_move,
};
import package::solids::rolling::{after_roll, planned_roll};
import package::solids::shears::{QUARTER_TURN, arm_turned, attitude_at, shears_at, tilt_added, tilt_after};
import package::solids::stance::{least_tilt, tipped};

// A slower landing breaks and upsets nothing.
const LEAST_IMPACT = SPEED_UNIT / 6;
// The ticks for which a body goes on bailing with no success.
const PATIENCE = 8;
// How many times a blocked turn is halved, to bring the body up to what is in its way.
const MOST_CAUTION = 3u;
// A body that coasts keeps the spin that a balanced one gains in this many ticks.
const CRAWL = 8;

// Buoyancy and drag in a liquid, and gravity out of one.
fn accelerated(body: Body) -> vec3i {
    var velocity = body.velocity;
    if body.level == 0 { return vec3i(velocity.x, max(velocity.y - GRAVITY, -TERMINAL_SPEED), velocity.z); }
    let is_there = body.travelled.y * sign(body.lift) >= body.travel;
    velocity.y = min(select(velocity.y * 15 / 16 + body.lift, velocity.y * 2 / 3, is_there), SPEED_UNIT);
    let drift = body.current + (velocity.xz - body.current) * 7 / 8;
    return vec3i(drift.x, velocity.y, drift.y);
}

// It goes along one axis a tick, the one on which it is furthest behind, and only down by more than a cell.
fn planned_step(free: Body) -> Body {
    var body = free;
    body.velocity = accelerated(body);
    body.fraction = clamp(body.fraction + body.velocity, vec3i(-2, -8, -2) * SPEED_UNIT, vec3i(2 * SPEED_UNIT));
    let due = abs(body.fraction);
    let most = max(due.x, max(due.y, due.z));
    let axis = select(select(vec3i(0, 0, 1), vec3i(1, 0, 0), due.x == most), UP, due.y == most);
    body.step = axis * sign(body.fraction);
    body.distance = select(min(most / SPEED_UNIT, 1), most / SPEED_UNIT, body.step.y < 0);
    return body;
}

fn last_tilt(body: Body) -> i32 { return tilt_after(body.first_tilt, select(body.roll, QUARTER_TURN, body.roll == 0)); }

// What a tick adds to its spin, with its weight this far out.
fn gain_of(body: Body, arm: i32) -> i32 { return arm * GRAVITY * (QUARTER_TURN / SPEED_UNIT / 16) / body.inertia; }

// Its weight turns it, by at least a little so that one that is balanced goes over too. One that coasts must climb,
// but never slows to a crawl.
fn next_spin(body: Body) -> i32 {
    let gain = gain_of(body, lever_of(body));
    let least = max(gain_of(body, magnitude(body.centre) / 8), 1);
    return select(body.spin + max(gain, least), max(body.spin + gain, CRAWL * least), body.is_coasting != 0u && gain < least);
}

fn planned_turn(turning: Body) -> Body {
    var body = turning;
    if body.is_trying != 0u {
        body.next_shears = shears_at(least_tilt(body), body.hop);
        return body;
    }
    if body.caution == 0u { body.spin = next_spin(body); }
    // It does not step over a right angle, at which it may lie flat in its true shape.
    let square = (body.tilt | (QUARTER_TURN - 1)) + 1;
    body.next_tilt = min(body.tilt + max(tilt_added(body.shears, body.spin) >> body.caution, 1), min(square, last_tilt(body)));
    if body.tilt == body.first_tilt { body.next_tilt = min(body.next_tilt, least_tilt(body)); }
    // If its roughness catches on the way, it goes straight to where its trial found room.
    if body.caution == 1u { body.next_tilt = max(body.next_tilt, min(least_tilt(body), last_tilt(body))); }
    body.next_shears = shears_at(body.next_tilt, body.hop);
    return body;
}

fn planned(body: Body) -> Body {
    if body.mode == FREE { return planned_step(body); }
    if rolls_freely(body) { return planned_roll(body); }
    if body.mode == TURNING { return planned_turn(body); }
    return body;
}

// How it went, from its `Findings`.
struct Outcome { distance: i32, turns: bool, is_blocked: bool }

fn outcome_of(id: u32, body: Body) -> Outcome {
    if atomicLoad(&solid_bodies.items[id].found.yields) != 0u { return Outcome(); }
    let shortfall = atomicLoad(&solid_bodies.items[id].found.shortfall);
    let hindrance = atomicLoad(&solid_bodies.items[id].found.hindrance);
    if body.mode == FREE { return Outcome(body.distance - max(shortfall, hindrance), false, shortfall > 0 && shortfall >= hindrance); }
    if rolls_freely(body) { return Outcome(select(0, body.distance, shortfall == 0), shortfall == 0, shortfall > 0); }
    // It sweeps a little powder out of its way, and more the faster it goes. The survey has judged
    // whether powder can hold it, so none keeps it from starting.
    let pace = u32(min(scaled(magnitude(body.centre), min(body.spin, ONE)), 512));
    let ploughed = body.ploughed + atomicLoad(&solid_bodies.items[id].found.powder);
    let is_stuck = body.tilt >= least_tilt(body) && ploughed > 4u + body.cell_count / 128u * (1u + pace / 32u);
    let is_blocked = shortfall > 0 || is_stuck;
    return Outcome(0, body.mode == TURNING && !is_blocked && body.is_trying == 0u, is_blocked);
}

fn after_step(free: Body, outcome: Outcome) -> Body {
    var body = free;
    body.travelled += body.step * outcome.distance;
    body.fraction -= body.step * outcome.distance * SPEED_UNIT;
    if !outcome.is_blocked {
        if outcome.distance > 0 && outcome.distance < body.distance {
            body.velocity.y = -outcome.distance * SPEED_UNIT;
            body.fraction.y = 0;
        }
        return body;
    }
    if body.step.y < 0 {
        body.impact = select(0, -body.velocity.y, -body.velocity.y >= LEAST_IMPACT && body.has_moved != 0u);
        body.mode = select(STOPPED, BREAKING, body.impact > 0);
    } else if all(body.current == vec2i(0)) {
        body.mode = STOPPED;
    }
    body.velocity *= 1 - abs(body.step);
    body.fraction *= 1 - abs(body.step);
    return body;
}

// It leaves the edge that it was turning about, and falls on as its centre was.
fn let_go(turning: Body) -> Body {
    var body = turning;
    let arm = lever_of(body);
    body.velocity = -UP * clamp(scaled(arm * (SPEED_UNIT * ONE / 16 / QUARTER_TURN), min(body.spin, ONE)), LEAST_IMPACT, TERMINAL_SPEED);
    body.mode = FREE;
    body.is_trying = 0u;
    body.spin = 0;
    return body;
}

// A rough one that catches on the ground tries again with a hop. One that the ledge under it keeps from turning
// slides off instead. Any other tries its next way.
fn after_trial(id: u32, trying: Body, outcome: Outcome) -> Body {
    var body = trying;
    body.is_trying = 0u;
    if !outcome.is_blocked { return body; }
    // A round one may catch on the slope behind it.
    if body.first_tilt != 0 && body.hop == 0 && body.impact_height < body.pivot.y + 2 * i32(body.was_round) {
        body.hop = 1;
        body.is_trying = 1u;
        return body;
    }
    body.spin = 0;
    body.is_coasting = 0u;
    body.hop = 0;
    if body.roll != 0 {
        // With no room to roll any way, it drifts on as it is.
        body.mode = select(STOPPED, FREE, any(body.current != vec2i(0)));
        return tipped(id, body);
    }
    // The top of the ledge counts only if it hangs over that.
    let ledge = body.pivot.y - i32(body.low.y >= body.pivot.y - 1);
    body.mode = select(STOPPED, FREE, body.impact_height >= 0 && body.impact_height < ledge);
    if body.mode == STOPPED { return tipped(id, body); }
    body.fraction = body.heading * SPEED_UNIT;
    return body;
}

// What its next turn will need to know of this one.
fn with_turn_kept(turned: Body) -> Body {
    var body = turned;
    body.reversals += i32(all(body.heading == -body.attitude.heading));
    body.attitude = attitude_at(body.pivot + UP * body.hop, body.tilt, body.heading, body.phases);
    // Powder that it ploughs takes all but the least spin, which says that it is still tumbling.
    if body.roll == 0 { body.last_spin = select(max(body.spin, 1), 1, body.ploughed != 0u); }
    return body;
}

fn after_turn(turning: Body, outcome: Outcome) -> Body {
    var body = turning;
    if outcome.is_blocked {
        body.caution++;
        if body.caution > MOST_CAUTION { body.mode = select(STOPPED, BREAKING, body.has_moved != 0u); }
    }
    if !outcome.turns { return body; }
    body.tilt = body.next_tilt;
    body.shears = body.next_shears;
    if body.has_moved != 0u { body = with_turn_kept(body); }
    // One that has been blocked gets only so many more tries, however they go.
    if body.caution > 0u { body.caution++; }
    if body.caution > MOST_CAUTION + 1u { body.mode = BREAKING; }
    if body.tilt == last_tilt(body) { return let_go(body); }
    // One that hangs from its edge does not swing up the other side.
    if body.roll == 0 && all(arm_turned(body.centre, body.shears) < vec2i(0)) { body.mode = STOPPED; }
    return body;
}

// Takes in what the last tick's passes found, and forgets it.
fn conclude(id: u32) -> Body {
    var body = solid_bodies.items[id].body;
    if body.salt == 0u { return body; }
    let outcome = outcome_of(id, body);
    let has_moved = outcome.distance > 0 || (outcome.turns && atomicLoad(&solid_bodies.items[id].found.stirs) != 0u);
    let has_yielded = atomicLoad(&solid_bodies.items[id].found.yields) != 0u;
    let obstacle = atomicLoad(&solid_bodies.items[id].found.obstacle);
    let powder = atomicLoad(&solid_bodies.items[id].found.powder);
    let liquid = i32(atomicLoad(&solid_bodies.items[id].found.liquid));
    let liquid_mass = atomicLoad(&solid_bodies.items[id].found.liquid_mass);
    let flooded = atomicLoad(&solid_bodies.items[id].found.flooded);
    let bailed = i32(atomicLoad(&solid_bodies.items[id].found.bailed));
    body.is_wet |= atomicLoad(&solid_bodies.items[id].found.wets);
    if wants_to_move(body) { body.yields = select(0u, body.yields + 1u, has_yielded); }
    clear_findings(id);

    var kept = ONE;
    if has_moved {
        body.has_moved = 1u;
        body.ploughed += powder;
        if body.mode == FREE && body.step.y < 0 && liquid > 0 {
            body.shipped += liquid;
            body.patience = PATIENCE;
        }
        // The liquid that it pushes aside takes a share of its momentum.
        if liquid > 0 { kept = fraction_of(i32(body.mass / 4u), i32(body.mass / 4u + liquid_mass / 8u)); }
        body.velocity.y = scaled(body.velocity.y, kept);
        body.spin = scaled(body.spin, kept);
    }
    if body.shipped > 0 {
        body.patience = select(body.patience - 1, PATIENCE, bailed > 0);
        body.shipped = select(body.shipped - bailed, 0, flooded == 0u || body.patience <= 0);
    }
    if outcome.is_blocked { body.impact_height = obstacle - 1; }
    if body.mode == BREAKING {
        body.mode = STOPPED;
    } else if body.mode == FREE {
        body = after_step(body, outcome);
    } else if rolls_freely(body) {
        body = after_roll(body, has_moved, outcome.is_blocked, powder, kept);
        if has_moved { body = with_turn_kept(body); }
    } else if body.is_trying != 0u {
        if !has_yielded { body = after_trial(id, body, outcome); }
    } else {
        body = after_turn(body, outcome);
    }
    body.salt = 0u;
    body.distance = 0;
    body.next_tilt = body.tilt;
    body.next_shears = body.shears;
    return body;
}
