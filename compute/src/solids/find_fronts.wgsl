// From Rust: LIST_GROUP_SIZE, work, has_item, slot_of, fronts, reserve_fronts.

import package::grid::addressing::bit_of;
import package::solids::bodies::{BREAKING, placed, solid_bodies, wants_to_move};
import package::solids::motion::outcome_of;
import package::solids::rings::could_lead;
import package::solids::runs::{body_of, record_of, solid_runs};
import package::solids::strips::{ITEM_THREADS, QUARTERS, QUARTER_CELLS, is_front, moves_by_runs, quarter_of, take_strip};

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
    let towing = atomicLoad(&solid_runs.items[record_of(run)].towing);
    while left != 0u && !is_listed {
        let member = take_strip(body, run, &left).origin;
        let origin = placed(body, member);
        is_listed = is_front(body, id, origin, outcome.distance) || could_lead(body, origin, (towing & bit_of(member)) != 0u);
    }
    if !is_listed { return; }
    // Whole runs are listed from the start, and have a thread each. The rest are listed from the end, and have one for each cell.
    let is_whole = moves_by_runs(body);
    let rank = atomicAdd(&solid_bodies.fronts[u32(!is_whole)], 1u);
    fronts.items[select(arrayLength(&fronts.items) - 1u - rank, rank, is_whole)] = item;
    _ = reserve_fronts(select(QUARTER_CELLS, 1u, is_whole));
}
