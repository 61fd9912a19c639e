// A body that sinks gets the liquid that was in its way on top of it. That belongs outside, so on the same
// tick as much again is bailed from its hold or its deck, and shared out over the surface around it.
// From Rust: Bucket, MOST_BUCKETS, buckets, reserve_buckets, LIST_GROUP_SIZE, has_item, item_of.

import package::bits::without_lowest_bit;
import package::grid::addressing::{UP, bit_of, number_of};
import package::grid::cells::row_at;
import package::materials::phases::falls;
import package::random::{hash, hash_cell};
import package::sim::cell_phases::{is_gas_at, is_liquid_at};
import package::solids::bodies::{Body, placed, solid_bodies};
import package::solids::cargo::{own_solids_at, past_cargo};
import package::solids::claims::{queue_slot, solid_claims};
import package::solids::matter::is_rigid;
import package::solids::motion::outcome_of;
import package::solids::runs::{body_of, origin_of_run};
import package::solids::strips::Strip;

// How far from a body it is bailed to, and the most that a liquid's surface is looked for over its deck.
const MARGIN = 8u;
const DEEPEST = 64;
// The outlets that a column tries, since some are on a quay or a shore. Each two are nearer than the last.
const TRIES = 2u * MARGIN;
// A prime, by which neighbouring columns' outlets are far apart.
const SPREAD = 1021u;
// The most cells that a column of a deck sheds in a tick, and that an outlet takes.
const MOST_SHED = 5;
const MOST_TAKEN = 16;

// The column round a body that one of its own bails to. On each try, every outlet has as many as any other.
fn outlet_of(body: Body, column: vec2i, attempt: u32) -> vec2i {
    let low = body.low.xz + body.travelled.xz;
    let size = vec2u(body.high.xz - body.low.xz + 1);
    let margin = MARGIN - attempt / 2u;
    let outlets = 2u * (size.x + size.y) * margin;
    let own = vec2u(column - low);
    let outlet = ((own.y * size.x + own.x + (hash(body.salt + attempt) >> 2u)) % outlets * SPREAD) % outlets;
    let away = i32(outlet / 2u % margin);
    let edge = select(low - 1 - away, low + vec2i(size) + away, outlet % 2u == 1u);
    let along = outlet / 2u / margin;
    return select(vec2i(edge.x, low.y + i32(along - size.x)), vec2i(low.x + i32(along), edge.y), along < size.x);
}

// The first cell from this one up that is not liquid, within reason.
fn over_liquid(start: vec3i) -> vec3i {
    var cell = start;
    while cell.y < start.y + DEEPEST && is_liquid_at(cell) { cell.y++; }
    return cell;
}

// The same for liquid and powder.
fn over_cargo(start: vec3i) -> vec3i {
    var cell = start;
    while cell.y < start.y + DEEPEST && (falls(row_at(cell)) & bit_of(cell)) != 0u { cell.y++; }
    return cell;
}

// The gas over the liquid at the first of a cell's outlets that has both, or a cell under the world.
fn receiver_for(body: Body, cell: vec3i) -> vec3i {
    for (var attempt = 0u; attempt < TRIES; attempt++) {
        let outlet = outlet_of(body, cell.xz, attempt);
        var start = vec3i(outlet.x, cell.y - 1, outlet.y);
        // A deck may be high over the surface.
        if !is_liquid_at(start) { start.y = body.low.y + body.travelled.y; }
        let over = over_liquid(start);
        if over.y > start.y && is_gas_at(over) { return over; }
    }
    return -UP;
}

fn push_bucket(unlinked: Bucket) {
    var bucket = unlinked;
    let slot = reserve_buckets(1u);
    if slot >= MOST_BUCKETS { return; }
    bucket.links.x = atomicExchange(&solid_claims.queues[queue_slot(bucket.ends.x)], 2u * slot + 1u);
    bucket.links.y = atomicExchange(&solid_claims.queues[queue_slot(bucket.ends.y)], 2u * slot + 2u);
    buckets.items[slot] = bucket;
}

// Plans for the liquid on one cell of a body, which has just sunk by `sunk` cells.
fn plan_bucket(body: Body, id: u32, cell: vec3i, sunk: i32) {
    let donor = over_liquid(cell + UP) - UP;
    if donor.y == cell.y || (is_rigid(row_at(cell)) & bit_of(cell)) == 0u { return; }
    let over = over_cargo(donor + UP);
    if !is_gas_at(over) || own_solids_at(body, id, past_cargo(body, Strip(over, 1u), UP)) != 0u { return; }
    let receiver = receiver_for(body, cell);
    let is_under = receiver.y > cell.y;
    if is_under && min(over.y, receiver.y) > body.high.y + body.travelled.y + 3 { return; }
    atomicAdd(&solid_bodies.items[id].found.flooded, 1u);
    if receiver.y < 0 { return; }
    var room = 1;
    while room < MOST_TAKEN && is_gas_at(receiver + UP * room) { room++; }
    let count = min(donor.y - cell.y, select(MOST_SHED, max(sunk, 1), is_under));
    push_bucket(Bucket(vec2u(number_of(donor), number_of(receiver)), vec2u(0u), id, count, room, 0u));
}

// With too many wet cells for the buckets, a random share waits. It leaves room for luck.
fn has_turn(cell: vec3i, salt: u32) -> bool {
    return hash_cell(cell, salt) % atomicLoad(&solid_claims.wet_cells) < MOST_BUCKETS / 8u * 7u;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let item = item_of(thread);
    let id = body_of(item.x);
    var body = solid_bodies.items[id].body;
    let moved = body.step * outcome_of(id, body).distance;
    if body.shipped <= 0 && (moved.y >= 0 || atomicLoad(&solid_bodies.items[id].found.liquid) == 0u) { return; }
    body.travelled += moved;
    for (var left = item.y; left != 0u; left = without_lowest_bit(left)) {
        let cell = placed(body, origin_of_run(item.x) + vec3i(i32(firstTrailingBit(left)), 0, 0));
        if has_turn(cell, body.salt) { plan_bucket(body, id, cell, -moved.y); }
    }
}
