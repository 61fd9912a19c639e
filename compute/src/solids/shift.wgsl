// Moves the bodies, and breaks those that have hit something.
//
// Each cell takes the place of the one ahead of it, so a move is a set of chains. The thread at the head
// of one shifts it all, and puts what was in the way at its tail. No two chains share a cell.

import package::blast::breakage::broken;
import package::fixed::magnitude;
import package::flight::flyers::SPEED_UNIT;
import package::flight::launch::{has_room, launch, scatter};
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::row_of;
import package::materials::phases::is_powder;
import package::random::{hash, hash_cell};
import package::solids::bodies::{
    BREAKING, Body, FREE, QUARTER_TURN, ahead_of, behind, is_own, own_run_at, placed, radius_of, share_for,
    solid_bodies, surveyed, take_cell, wants_to_move,
};
import package::solids::cargo::{is_pressing, past_cargo};
import package::solids::matter::toughness_of;
import package::solids::motion::outcome_of;
import package::solids::runs::GROUND;

// Over this many cells from where a body hit, the shock falls to half.
const SHOCK_DEPTH = 24;

// How many cells from this one back are a cargo that the body presses on. Another thread may be changing
// what is not, so only the probe's word counts.
fn cargo_from(body: Body, id: u32, start: vec3i) -> i32 {
    let end = past_cargo(body, start, -body.step);
    if all(end == start) { return 0; }
    let run = own_run_at(body, id, end);
    return select(0, dot(start - end, body.step), run != GROUND && is_pressing(run, surveyed(body, end)));
}

fn shift_chain(body: Body, id: u32, head: vec3i, distance: i32) {
    var cell = ahead_of(body, head, distance);
    if is_own(body, id, cell) { return; }
    var old_code = code_at(cell);
    var cargo = 0;
    while body.mode == FREE && body.step.y != 0 && is_powder(row_of(old_code)) != 0u {
        cell += body.step;
        old_code = code_at(cell);
        cargo++;
    }
    let pushed = old_code;
    var low = cell;
    var high = cell;
    loop {
        let source = behind(body, cell, distance);
        if cargo == 0 && !is_own(body, id, source) {
            if body.mode == FREE && distance == 1 { cargo = cargo_from(body, id, source); }
            if cargo == 0 { break; }
        }
        cargo = max(cargo - 1, 0);
        let code = code_at(source);
        change_cell(cell, old_code, code);
        old_code = code;
        cell = source;
        low = min(low, cell);
        high = max(high, cell);
    }
    change_cell(cell, old_code, pushed);
    mark_dirty(low, high);
}

fn shatter(body: Body, cell: vec3i) {
    let speed = body.impact + radius_of(body, cell) * (body.spin / 16) / (QUARTER_TURN / SPEED_UNIT / 16);
    let dice = hash_cell(cell, body.salt);
    let shock = speed * SHOCK_DEPTH / (SHOCK_DEPTH + abs(cell.y - body.impact_height));
    let code = code_at(cell);
    // A cell is up to an eighth stronger or weaker than its material.
    if shock * (224 + i32(dice % 64u)) / 256 <= toughness_of(code) { return; }
    change_cell(cell, code, broken(code));
    mark_dirty(cell, cell);
    // The pieces burst outwards, and bounce a little.
    let middle = (body.low.xz + body.high.xz) / 2 + body.travelled.xz;
    let outwards = (cell.xz - middle) * speed / (2 * max(magnitude(body.high.xz - body.low.xz), 8));
    let velocity = vec3i(outwards.x, speed / 6, outwards.y) + scatter(hash(dice), speed / 3);
    if has_room(solid_bodies.breaking, dice >> 6u) { launch(cell, velocity); }
}

@compute @workgroup_size(32, 2)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    var share = share_for(thread);
    let body = solid_bodies.items[share.id].body;
    let outcome = outcome_of(share.id, body);
    let moves = wants_to_move(body) && (outcome.distance > 0 || outcome.turns);
    if share.left == 0u || (!moves && body.mode != BREAKING) { return; }
    loop {
        let member = take_cell(&share);
        if !moves {
            shatter(body, placed(body, member));
        } else if !is_pressing(share.run, member) {
            shift_chain(body, share.id, placed(body, member), outcome.distance);
        }
        continuing { break if share.left == 0u; }
    }
}
