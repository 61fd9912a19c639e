// Moves the bodies, and breaks those that have hit something.
// From Rust: LIST_GROUP_SIZE, work, has_item, slot_of.

import package::blast::breakage::broken;
import package::fixed::magnitude;
import package::flight::flyers::SPEED_UNIT;
import package::flight::launch::{has_room, launch, scatter};
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::random::{hash, hash_cell};
import package::solids::bodies::{BREAKING, Body, placed, radius_of, solid_bodies};
import package::solids::chains::shift_chains;
import package::solids::matter::toughness_of;
import package::solids::motion::outcome_of;
import package::solids::runs::body_of;
import package::solids::shears::QUARTER_TURN;
import package::solids::strips::{QUARTERS, QUARTER_CELLS, Strip, share_of, take_strip};

// Over this many cells from where a body hit, the shock falls to half.
const SHOCK_DEPTH = 24;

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

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let whole_runs = atomicLoad(&solid_bodies.fronts[0]);
    let is_whole = slot_of(thread) < whole_runs;
    let slot = select(slot_of(thread) - whole_runs, 0u, is_whole);
    let item = work.items[select(arrayLength(&work.items) - 1u - slot / QUARTER_CELLS, slot_of(thread), is_whole)];
    let run = item / QUARTERS;
    let id = body_of(run);
    let body = solid_bodies.items[id].body;
    var share = share_of(body, item, slot, QUARTER_CELLS);
    if share == 0u { return; }
    let members = take_strip(body, run, &share);
    let front = Strip(placed(body, members.origin), members.cells);
    if body.mode == BREAKING { shatter(body, front.origin); } else { shift_chains(body, id, front, outcome_of(id, body).distance); }
}
