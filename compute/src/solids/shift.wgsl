// Moves the bodies, and breaks those that have hit something.
//
// Each cell takes the place of the one ahead of it, so a move is a set of chains, and what was in the way
// of each goes to its tail. The thread of a strip with none of its body ahead walks back through the
// body, and takes up every chain that begins on the way. No two chains share a cell.
// From Rust: LIST_GROUP_SIZE, work, has_item, slot_of.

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
import package::solids::bodies::{BREAKING, Body, FREE, QUARTER_TURN, ahead_of, behind, placed, radius_of, solid_bodies};
import package::solids::matter::toughness_of;
import package::solids::motion::outcome_of;
import package::solids::runs::body_of;
import package::solids::strips::{ITEM_THREADS, QUARTERS, Strip, is_front, own_in, share_of, take_strip, width_of};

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

fn shift_chains(body: Body, id: u32, front: Strip, distance: i32) {
    if !is_front(body, id, front.origin, distance) { return; }
    let width = width_of(body);
    var own = own_in(body, id, Strip(front.origin, width));
    // Of several runs in a row, the first takes them all.
    if (own.x & (0u - own.x) & front.cells) == 0u { return; }

    var source = front.origin;
    var origin = ahead_of(body, source, distance);
    var low = origin;
    var high = origin;
    var row = strip_at(origin, width);
    var pushed = Row();
    // Of the cells at `origin`: those that leave, and those of them that are cargo.
    var leaving = 0u;
    var cargo = 0u;
    // What `own` was for those cells.
    var ahead = vec3u(0u);
    // Past a strip with none of the body, the chains that begin are another thread's.
    var takes_heads = true;
    var changed = 0u;
    loop {
        takes_heads = takes_heads && own.x != 0u;
        let heads = select(0u, own.x & ~own.y & ~ahead.x, takes_heads);
        let grains = select(0u, heads & is_powder(row), body.mode == FREE && body.step.y != 0);
        pushed = pushed_on(Strip(origin, grains), mix_rows(pushed, row, heads), body.step);
        cargo = (cargo | (leaving & ahead.z)) & ~own.x;
        let coming = heads | (leaving & own.x) | cargo;
        // A GPU has no registers to keep it in meanwhile.
        @if(!cpu) { row = strip_at(origin, width); }
        let next = strip_at(source, width);
        change_strip(origin, row, mix_rows(pushed, next, coming), leaving | coming);

        changed |= coming;
        low = min(low, origin);
        high = max(high, origin);
        ahead = own;
        origin = source;
        source = behind(body, source, distance);
        row = next;
        leaving = coming;
        own = own_in(body, id, Strip(source, width));
        continuing { break if leaving == 0u && !takes_heads; }
    }
    if changed != 0u { mark_strips_dirty(low, high, changed); }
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
    let item = work.items[slot_of(thread) / ITEM_THREADS];
    let run = item / QUARTERS;
    let id = body_of(run);
    let body = solid_bodies.items[id].body;
    let distance = outcome_of(id, body).distance;
    var share = share_of(body, item, slot_of(thread));
    if share == 0u { return; }
    loop {
        let members = take_strip(body, run, &share);
        let origin = placed(body, members.origin);
        if body.mode == BREAKING { shatter(body, origin); } else { shift_chains(body, id, Strip(origin, members.cells), distance); }
        continuing { break if share == 0u; }
    }
}
