// A body that sinks gets the liquid that was in its way on top of it. That belongs outside, so as much
// again is bailed from its hold or its deck, to the surface of random columns around it.
// A thread that wins the claims on both columns has them to itself.
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::bits::without_lowest_bit;
import package::grid::addressing::{UP, number_of};
import package::grid::cells::{code_at, swap_cells};
import package::grid::dirty::mark_dirty;
import package::grid::row::row_of;
import package::materials::phases::is_gas;
import package::random::{hash_cell, ticket};
import package::sim::tick::tick;
import package::solids::bodies::{Body, placed, solid_bodies};
import package::solids::cargo::{own_solids_at, past_cargo};
import package::solids::claims::{column_slot, solid_claims};
import package::solids::matter::is_liquid_at;
import package::solids::runs::{body_of, origin_of_run};
import package::solids::strips::Strip;

// How far from a body it is bailed to, and the most that a liquid's surface is looked for over its deck.
const MARGIN = 8;
const DEEPEST = 64;
// The most cells that a column of a deck sheds in a tick.
const MOST_SHED = 4;

// A cell of a hull, and the column outside that it may bail to.
struct Bucket { cell: vec3i, outlet: vec2i, id: u32, ticket: u32 }

// That of the first of a run's masked cells.
fn bucket_at(body: Body, run: u32, cells: u32) -> Bucket {
    let cell = placed(body, origin_of_run(run) + vec3i(i32(firstTrailingBit(cells)), 0, 0));
    let dice = hash_cell(cell, tick.salt);
    let low = body.low.xz + body.travelled.xz;
    let size = body.high.xz - body.low.xz + 1;
    let along = low + vec2i(vec2u(dice >> 8u) % vec2u(size));
    let away = 1 + i32(dice / 4u % u32(MARGIN));
    let edge = select(low - away, low + size - 1 + away, dice % 2u == 1u);
    let outlet = select(vec2i(edge.x, along.y), vec2i(along.x, edge.y), dice % 4u >= 2u);
    return Bucket(cell, outlet, body_of(run), ticket(number_of(cell), tick.salt));
}

// The first cell from this one up that is not liquid, within reason.
fn over_liquid(start: vec3i) -> vec3i {
    var cell = start;
    while cell.y < start.y + DEEPEST && is_liquid_at(cell) { cell.y++; }
    return cell;
}

fn is_gas_at(cell: vec3i) -> bool { return is_gas(row_of(code_at(cell))) != 0u; }

// The cell over the liquid at a bucket's outlet, or one under the world if there is none.
fn receiver_of(body: Body, bucket: Bucket) -> vec3i {
    var start = vec3i(bucket.outlet.x, bucket.cell.y - 1, bucket.outlet.y);
    // A deck may be high over the surface.
    if !is_liquid_at(start) { start.y = body.low.y + body.travelled.y; }
    let over = over_liquid(start);
    return select(over, -UP, over.y == start.y);
}

fn claim_columns(body: Body, bucket: Bucket) {
    let over = over_liquid(bucket.cell + UP);
    if over.y == bucket.cell.y + 1 || !is_gas_at(over) { return; }
    let is_sunk = over.y > body.high.y + body.travelled.y + 3 && receiver_of(body, bucket).y > bucket.cell.y;
    if is_sunk { return; }
    if own_solids_at(body, bucket.id, past_cargo(body, Strip(over, 1u), UP)) != 0u { return; }
    atomicAdd(&solid_bodies.items[bucket.id].found.flooded, 1u);
    atomicMax(&solid_claims.columns[column_slot(bucket.cell.xz)], bucket.ticket);
    atomicMax(&solid_claims.columns[column_slot(bucket.outlet)], bucket.ticket);
}

fn bail(body: Body, bucket: Bucket) {
    let won = vec2u(atomicLoad(&solid_claims.columns[column_slot(bucket.cell.xz)]), atomicLoad(&solid_claims.columns[column_slot(bucket.outlet)]));
    if any(won != vec2u(bucket.ticket)) { return; }
    let donor = over_liquid(bucket.cell + UP) - UP;
    let receiver = receiver_of(body, bucket);
    let most = min(donor.y - bucket.cell.y, select(1, MOST_SHED, receiver.y <= bucket.cell.y));
    var moved = 0;
    for (; moved < most && is_gas_at(receiver + moved * UP); moved++) { swap_cells(donor - moved * UP, receiver + moved * UP); }
    if moved == 0 { return; }
    mark_dirty(donor - (moved - 1) * UP, donor);
    mark_dirty(receiver, receiver + (moved - 1) * UP);
    atomicAdd(&solid_bodies.items[bucket.id].found.bailed, u32(moved));
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn plan_bailing(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let item = item_of(thread);
    let body = solid_bodies.items[body_of(item.x)].body;
    for (var left = item.y; left != 0u; left = without_lowest_bit(left)) { claim_columns(body, bucket_at(body, item.x, left)); }
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let item = item_of(thread);
    let body = solid_bodies.items[body_of(item.x)].body;
    for (var left = item.y; left != 0u; left = without_lowest_bit(left)) { bail(body, bucket_at(body, item.x, left)); }
}
