// Each strip of a moving body looks along its path, for how far the body can go and what it pushes aside.
// From Rust: LIST_GROUP_SIZE, work, has_item, slot_of.

import package::grid::addressing::UP;
import package::grid::cells::{code_at, strip_at};
import package::grid::row::{ALL, Row, row_of};
import package::materials::phases::{is_liquid, is_mobile, is_powder};
import package::random::hash;
import package::sim::tick::tick;
import package::solids::bodies::{
    BODY_BITS, Body, FREE, TURNING, ahead_of, behind, length_of, placed, rolls_freely, solid_bodies, surveyed,
};
import package::solids::cargo::{is_cargo, own_solids_at, past_cargo};
import package::solids::claims::{BRICK_SIDE, brick_slot, solid_claims};
import package::solids::matter::{gives_way, is_rigid, mass_of};
import package::solids::runs::{body_of, first_touch, record_of, runs_at, solid_runs};
import package::solids::strips::{ITEM_THREADS, QUARTERS, Strip, own_solids_in, share_of, take_strip};

// Bodies that go straight down cannot meet, so they share the highest ticket.
const FALLING = 0xffffffffu;

// Whichever of two bodies has the lower ticket hears of it here, whichever came first.
fn claim_brick(cell: vec3i, body: Body, id: u32) {
    let ticket = select(((hash(id ^ tick.salt) >> (BODY_BITS + 1u)) << BODY_BITS) | id, FALLING, body.mode == FREE && body.step.y < 0);
    if atomicLoad(&solid_claims.bricks[brick_slot(cell)]) == ticket { return; }
    let rival = atomicMax(&solid_claims.bricks[brick_slot(cell)], ticket);
    if rival != 0u && rival != ticket { atomicStore(&solid_bodies.items[min(rival, ticket) % (1u << BODY_BITS)].found.yields, 1u); }
}

// Claims the bricks that a strip's cells pass from `first` to where they are.
fn claim_bricks(first: vec3i, strip: Strip, body: Body, id: u32) {
    let last = strip.origin;
    var origin = first;
    var left = strip.cells;
    if left == 0u { return; }
    loop {
        let x = i32(firstTrailingBit(left));
        claim_brick(origin + vec3i(x, 0, 0), body, id);
        left &= (ALL << u32(min(((origin.x + x) | (BRICK_SIDE - 1)) - origin.x, 31))) << 1u;
        let ahead = min(dot(last - origin, body.step), BRICK_SIDE);
        if left == 0u && ahead > 0 {
            origin += body.step * ahead;
            left = strip.cells;
        }
        continuing { break if left == 0u; }
    }
}

fn note_towing(body: Body, strip: Strip) {
    let member = surveyed(body, strip.origin);
    var left = strip.cells << u32(member.x & 31);
    while left != 0u {
        let touch = first_touch(runs_at(member), left);
        atomicOr(&solid_runs.items[record_of(touch.run)].towing, touch.cells);
        left &= ~touch.cells;
    }
}

// Those of a strip's cells whose cargo ends at another part of the body.
fn enclosed(start: Strip, body: Body, id: u32, is_pressed: bool) -> u32 {
    var left = start;
    var found = 0u;
    loop {
        let end = past_cargo(body, left, body.step);
        let own = own_solids_at(body, id, end);
        claim_bricks(start.origin, Strip(end.origin, own), body, id);
        if is_pressed { note_towing(body, Strip(end.origin, own)); }
        found |= own;
        left = Strip(end.origin, left.cells & ~end.cells);
        continuing { break if left.cells == 0u; }
    }
    return found;
}

fn is_mobile_at(cell: vec3i) -> bool { return is_mobile(row_of(code_at(cell))) != 0u; }

fn is_in_bounds(body: Body, cell: vec3i) -> bool {
    let member = surveyed(body, cell);
    return all(member >= body.low) && all(member <= body.high);
}

// Whether there is some of the body under a cell and over it.
fn is_shut_in(body: Body, id: u32, start: vec3i) -> bool {
    var cell = start;
    var way = -1;
    loop {
        cell.y += way;
        if !is_mobile_at(cell) || !is_in_bounds(body, cell) {
            let is_own = own_solids_at(body, id, Strip(cell, 1u)) != 0u;
            if !is_own || way > 0 { return is_own; }
            cell = start;
            way = 1;
        }
    }
    return false;
}

// The same for a cell of a turning body, whose cargo goes round with it. In a roll, or under the pivot, any
// path may come back to the body, so there the cargo is only what is shut in. A few of its cells are enough to tell.
fn is_swept_along(start: vec3i, body: Body, id: u32) -> bool {
    var cell = start;
    var is_within = true;
    var doubtful = 0u;
    while is_within && is_mobile_at(cell) {
        claim_brick(cell, body, id);
        is_within = is_in_bounds(body, cell);
        let is_doubtful = body.roll != 0 || cell.y < body.pivot.y + body.travelled.y;
        doubtful += u32(is_doubtful);
        if is_within && is_doubtful && countOneBits(doubtful) == 1u { is_within = is_shut_in(body, id, cell); }
        cell = ahead_of(body, cell, body.distance);
    }
    let is_enclosed = is_within && own_solids_at(body, id, Strip(cell, 1u)) != 0u;
    if is_enclosed { note_towing(body, Strip(cell, 1u)); }
    return is_enclosed;
}

// Those of a strip's grains that can be pushed up or down, into something that gives way.
fn pushable(start: Strip, body: Body, id: u32) -> u32 {
    var origin = start.origin;
    var left = select(0u, start.cells, body.step.y != 0);
    var found = 0u;
    loop {
        origin += body.step;
        let row = strip_at(origin, left);
        claim_bricks(start.origin, Strip(origin, left & gives_way(row)), body, id);
        found |= left & gives_way(row);
        left &= is_powder(row);
        continuing { break if left == 0u; }
    }
    return found;
}

// Whether a turning cell may take the place of this grain, which then goes to the tail of the cell's chain.
// That must not lift one that lies on something else, or it would come out on top of the body.
fn can_plough(body: Body, id: u32, head: vec3i, grain: vec3i) -> bool {
    var bed = grain;
    while is_powder(row_of(code_at(bed))) != 0u { bed -= UP; }
    if gives_way(row_of(code_at(bed))) != 0u || own_solids_at(body, id, Strip(bed, 1u)) != 0u { return true; }
    var tail = head;
    for (var cell = head; own_solids_at(body, id, Strip(cell, 1u)) != 0u; cell = behind(body, cell, body.distance)) { tail = cell; }
    return tail.y <= grain.y + 1;
}

fn note_pushed(id: u32, row: Row, cells: u32) {
    if (cells & is_powder(row)) != 0u { atomicAdd(&solid_bodies.items[id].found.powder, countOneBits(cells & is_powder(row))); }
    let liquid = cells & is_liquid(row);
    if liquid != 0u {
        atomicAdd(&solid_bodies.items[id].found.liquid, countOneBits(liquid));
        atomicAdd(&solid_bodies.items[id].found.liquid_mass, mass_of(row, liquid));
    }
}

fn probe(body: Body, id: u32, run: u32, members: Strip) {
    let origin = placed(body, members.origin);
    let record = record_of(run);
    let shift = u32(members.origin.x & 31);
    var left = members.cells & is_rigid(strip_at(origin, members.cells));
    if left != members.cells { atomicAnd(&solid_runs.items[record].cells, ~((left ^ members.cells) << shift)); }

    let path = ahead_of(body, origin, body.distance) - origin;
    let length = length_of(path);
    let is_turning = body.mode == TURNING;
    if length == 0 { return; }
    var gone = 0;
    loop {
        gone++;
        let next = origin + select(body.step * gone, path * gone / length, is_turning);
        let row = strip_at(next, left);
        let own = own_solids_in(body, id, Strip(next, left), row);
        var others = left & ~own;
        var open = gives_way(row);
        if is_turning {
            if others != 0u && gone == length && is_swept_along(next, body, id) {
                atomicOr(&solid_runs.items[record].pressing, 1u << shift);
                others = 0u;
            }
            if (others & is_powder(row)) != 0u && (gone < length || can_plough(body, id, origin, next)) { open = ALL; }
        } else {
            // It stops short of a liquid for a tick, to take hold of the gas in it first.
            if body.is_wet == 0u && (others & is_liquid(row)) != 0u {
                atomicStore(&solid_bodies.items[id].found.wets, 1u);
                atomicMax(&solid_bodies.items[id].found.hindrance, length + 1 - gone);
                others &= ~is_liquid(row);
            }
            let grains = others & is_powder(row);
            let pressing = enclosed(Strip(next, others & is_cargo(body, row)), body, id, gone == 1);
            if pressing != 0u && gone == 1 { atomicOr(&solid_runs.items[record].pressing, pressing << shift); }
            let laden = pressing | pushable(Strip(next, grains & ~pressing), body, id);
            // Cargo moves one cell at a time.
            if laden != 0u { atomicMax(&solid_bodies.items[id].found.hindrance, length - max(gone - 1, 1)); }
            others &= ~laden;
        }
        open &= others;
        if open != others {
            atomicMax(&solid_bodies.items[id].found.shortfall, length + 1 - gone);
            atomicMax(&solid_bodies.items[id].found.obstacle, next.y + 1);
            if rolls_freely(body) { note_pushed(id, row, others & ~open); }
        }
        claim_bricks(next, Strip(next, open), body, id);
        if !is_turning || gone == length {
            if is_turning && open != 0u { atomicStore(&solid_bodies.items[id].found.stirs, 1u); }
            note_pushed(id, strip_at(next, open), open);
        }
        left = open | select(0u, own, is_turning);
        continuing { break if left == 0u || gone == length; }
    }
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let item = work.items[slot_of(thread) / ITEM_THREADS];
    let run = item / QUARTERS;
    let id = body_of(run);
    let body = solid_bodies.items[id].body;
    var share = share_of(body, item, slot_of(thread), ITEM_THREADS);
    if share == 0u { return; }
    loop {
        probe(body, id, run, take_strip(body, run, &share));
        continuing { break if share == 0u; }
    }
}
