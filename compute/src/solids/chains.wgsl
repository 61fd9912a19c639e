// Each cell takes the place of the one ahead of it, so a move is a set of chains, and what was in the way
// of each goes to its tail. The thread of a strip with none of its body ahead walks back through the
// body, and takes up every chain that begins on the way. No two chains share a cell. A ring is taken as a chain
// from its leader, and a long walk is made in stages.
// From Rust: Walk, LONGEST_LINE, long_walks, reserve_long_walks, LIST_GROUP_SIZE, work, has_item, slot_of, item_of.

import package::bits::highest_bit;
import package::grid::cells::{change_strip, strip_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::{Row, mix_rows};
import package::materials::phases::is_powder;
import package::solids::bodies::{Body, FREE, ahead_of, behind, solid_bodies};
import package::solids::motion::outcome_of;
import package::solids::rings::{LONGEST_ARC, leads_ring};
import package::solids::strips::{Strip, is_front, own_in, width_of};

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

fn is_unfinished(walk: Walk) -> bool { return (walk.leaving | walk.takes_heads) != 0u; }

// Takes a walk on from a strip of which `first` is the body's, to its end or for as long as a thread may.
fn take_on(body: Body, start: Walk, first: vec3u, distance: i32) {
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
    if !is_unfinished(walk) { return; }
    let slot = reserve_long_walks(1u);
    if slot < arrayLength(&long_walks.items) { long_walks.items[slot] = walk; }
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
    take_on(body, Walk(front.origin, id, ahead_of(body, front.origin, distance), 1u, 0u, 0u, vec2u(0u)), own, distance);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn resume_chains(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) || slot_of(thread) >= arrayLength(&work.items) { return; }
    let walk = item_of(thread);
    let body = solid_bodies.items[walk.id].body;
    take_on(body, walk, own_behind(body, walk), outcome_of(walk.id, body).distance);
}
