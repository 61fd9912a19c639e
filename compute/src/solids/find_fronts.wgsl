// From Rust: LIST_GROUP_SIZE, work, has_item, slot_of, fronts, reserve_fronts.

import package::solids::bodies::{BREAKING, placed, solid_bodies, wants_to_move};
import package::solids::motion::outcome_of;
import package::solids::runs::body_of;
import package::solids::strips::{ITEM_THREADS, QUARTERS, is_front, quarter_of, take_strip};

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) || slot_of(thread) % ITEM_THREADS != 0u { return; }
    let item = work.items[slot_of(thread) / ITEM_THREADS];
    let run = item / QUARTERS;
    let id = body_of(run);
    let body = solid_bodies.items[id].body;
    let outcome = outcome_of(id, body);
    var is_listed = body.mode == BREAKING;
    var left = select(0u, quarter_of(body, item), outcome.distance > 0 || (outcome.turns && wants_to_move(body)));
    while left != 0u && !is_listed { is_listed = is_front(body, id, placed(body, take_strip(body, run, &left).origin), outcome.distance); }
    if is_listed { fronts.items[reserve_fronts(ITEM_THREADS) / ITEM_THREADS] = item; }
}
