// Moves the bodies, and breaks those that have hit something.
//
// Each cell takes the place of the one ahead of it, so a move is a set of chains, and what was in the way
// of each goes to its tail. The thread of a strip with none of its body ahead walks back through the
// body, and takes up every chain that begins on the way. No two chains share a cell. A ring is taken as a chain
// from its leader, and a long walk is made in stages.
// From Rust: LONGEST_LINE, LIST_GROUP_SIZE, work, has_item, slot_of, reserve_long_walks.

import package::bits::highest_bit;
import package::blast::breakage::broken;
import package::fixed::magnitude;
import package::flight::flyers::SPEED_UNIT;
import package::flight::launch::{has_room, launch, scatter};
import package::grid::cells::{change_cell, change_strip, code_at, strip_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::{Row, mix_rows};
import package::materials::phases::is_powder;
import package::random::{hash, hash_cell};
import package::solids::bodies::{BREAKING, Body, FREE, ahead_of, behind, placed, radius_of, solid_bodies};
import package::solids::matter::toughness_of;
import package::solids::motion::outcome_of;
import package::solids::rings::{LONGEST_ARC, leads_ring};
import package::solids::runs::body_of;
import package::solids::shears::QUARTER_TURN;
import package::solids::strips::{QUARTERS, QUARTER_CELLS, Strip, is_front, own_in, share_of, take_strip, width_of};

// Over this many cells from where a body hit, the shock falls to half.
const SHOCK_DEPTH = 24;

// Moves the powder from a strip on by a cell, and gives `row` with what was past it in its place.
fn pushed_on(grains: Strip, row: Row, step: vec3i) -> Row {
    var origin = grains.origin;
    var left = grains.cells;
    var carried = row;
    loop {
        origin += step;
        let next = strip_at(origin, left);
        change_strip(origin, next, carried, left);
        carried = mix_rows(carried, next, left);
        left &= is_powder(next);
        continuing { break if left == 0u; }
    }
    if grains.cells != 0u { mark_strips_dirty(min(origin, grains.origin), max(origin, grains.origin), grains.cells); }
    return carried;
}

fn mark_strips_dirty(low: vec3i, high: vec3i, cells: u32) {
    mark_dirty(low + vec3i(i32(firstTrailingBit(cells)), 0, 0), high + vec3i(i32(highest_bit(cells)), 0, 0));
}

// How far a thread has got. It began by moving a strip to `head`, and `source` is the next to move.
struct Walk {
    source: vec3i,
    id: u32,
    head: vec3i,
    // Past a strip with none of the body, the chains that begin are another thread's.
    takes_heads: u32,
    // Of the cells ahead of `source`: those that leave, those of them that are cargo, the body's own, and those that tow.
    leaving: u32,
    cargo: u32,
    ahead: vec2u,
}

var<storage, read_write> walks: array<Walk>;

fn is_unfinished(walk: Walk) -> bool { return (walk.leaving | walk.takes_heads) != 0u; }

// Takes a walk on from a strip of which `first` is the body's, to its end or for as long as a thread may.
fn walked(body: Body, start: Walk, first: vec3u, distance: i32) -> Walk {
    let width = width_of(body);
    var walk = start;
    var own = first;
    var origin = ahead_of(body, walk.source, distance);
    var low = origin;
    var high = origin;
    var row = strip_at(origin, width);
    var pushed = row;
    var changed = walk.leaving;
    var steps = select(LONGEST_ARC, LONGEST_LINE, body.mode == FREE);
    loop {
        // With no steps left, it leaves what it was carrying in the gap, to take up again.
        let is_on = steps != 0u;
        if is_on && own.x == 0u { walk.takes_heads = 0u; }
        let heads = select(0u, own.x & ~own.y & ~walk.ahead.x, is_on && walk.takes_heads != 0u);
        let grains = select(0u, heads & is_powder(row), body.mode == FREE && body.step.y != 0);
        pushed = pushed_on(Strip(origin, grains), mix_rows(pushed, row, heads), body.step);
        let cargo = select((walk.cargo | (walk.leaving & walk.ahead.y)) & ~own.x, 0u, all(walk.source == walk.head));
        let coming = select(0u, heads | (walk.leaving & own.x) | cargo, is_on);
        // A GPU has no registers to keep it in meanwhile.
        @if(!cpu) { row = strip_at(origin, width); }
        let next = strip_at(walk.source, width);
        change_strip(origin, row, mix_rows(pushed, next, coming), walk.leaving | coming);

        changed |= coming;
        low = min(low, origin);
        high = max(high, origin);
        if !is_on { break; }
        steps--;
        origin = walk.source;
        row = next;
        walk = Walk(behind(body, origin, distance), walk.id, walk.head, walk.takes_heads, coming, cargo, own.xz);
        own = own_behind(body, walk);
        continuing { break if !is_unfinished(walk); }
    }
    if changed != 0u { mark_strips_dirty(low, high, changed); }
    return walk;
}

// A ring ends where it began.
fn own_behind(body: Body, walk: Walk) -> vec3u {
    return own_in(body, walk.id, Strip(walk.source, select(width_of(body), 0u, all(walk.source == walk.head))));
}

fn shift_chains(body: Body, id: u32, front: Strip, distance: i32) {
    let is_ring = leads_ring(body, id, front.origin);
    if !is_ring && !is_front(body, id, front.origin, distance) { return; }
    var own = own_in(body, id, Strip(front.origin, width_of(body)));
    // Of several runs in a row, the first takes them all.
    if (own.x & (0u - own.x) & front.cells) == 0u { return; }
    if is_ring { own.y = 0u; }
    let start = Walk(front.origin, id, ahead_of(body, front.origin, distance), 1u, 0u, 0u, vec2u(0u));
    let walk = walked(body, start, own, distance);
    if !is_unfinished(walk) { return; }
    let slot = reserve_long_walks(1u);
    if slot < arrayLength(&walks) { walks[slot] = walk; }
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

@compute @workgroup_size(LIST_GROUP_SIZE)
fn resume_shift(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) || slot_of(thread) >= arrayLength(&walks) { return; }
    let walk = walks[slot_of(thread)];
    if !is_unfinished(walk) { return; }
    let body = solid_bodies.items[walk.id].body;
    walks[slot_of(thread)] = walked(body, walk, own_behind(body, walk), outcome_of(walk.id, body).distance);
}
