// Every swap here takes a cell down and something lighter up, so everything comes to rest.
// From Rust: Line, Swap, LIST_GROUP_SIZE, has_item, item_of, push_proposed_swaps.

import package::bits::rotate;
import package::grid::addressing::{address_of, cell_with_address, chunk_index, chunk_of};
import package::grid::dirty::{DIRTY_STEP, dirty};
import package::random::hash;
import package::sim::claims::claim;
import package::sim::siphon::siphon;
import package::sim::slump::slump;
import package::sim::spill_flags::spill_watcher;
import package::sim::tick::tick;
import package::sim::walk::{
    LATER, Plan, RUN_REACH, STAY, SWAP, UP, is_fluid_code, is_lighter, is_same, look_at, looks, room_ahead, stay,
    top_of,
};

// How far a film one cell deep feels an edge that it could pour over.
const TRICKLE_REACH = 24;
// A line gives up until its next turn after looking at this many cells: lavapipe cuts long loops short.
const MOST_LOOKS = 6000;

// A run of liquid with more on top of it is under pressure, and grows at its open `end`. The cells
// come from the top of a random column of the run, so every layer of a wave advances at once.
fn spill(end: vec3i, heading: vec3i, liquid: u32, random: u32) -> Plan {
    var donor = end;
    var best = 0u;
    for (var back = 0; back < RUN_REACH; back++) {
        let cell = end - heading * back;
        if !is_same(look_at(cell), liquid) { break; }
        let ticket = hash(random + u32(back)) | 1u;
        if ticket > best && is_same(look_at(cell + UP), liquid) {
            best = ticket;
            donor = cell + UP;
        }
    }
    if best == 0u { return stay(); }
    donor = top_of(donor, liquid);

    // Torricelli: its speed goes with the root of the head, which is 5 cells a turn under 60.
    var speed = 1;
    while (speed + 1) * (speed + 1) * 9 <= (donor.y - end.y) * 4 { speed++; }
    return Plan(SWAP, donor, end + heading, room_ahead(end, heading, liquid, speed));
}

// The top layer lies still, unless there is a drop ahead. It goes there at about a cell a tick.
fn trickle(end: vec3i, heading: vec3i, liquid: u32, random: u32) -> Plan {
    var plan = stay();
    for (var distance = 1; distance <= TRICKLE_REACH && plan.verdict == STAY; distance++) {
        let cell = end + heading * distance;
        if !is_lighter(look_at(cell), liquid) { break; }
        if is_lighter(look_at(cell - UP), liquid) {
            plan = Plan(select(LATER, SWAP, (random >> 16u) * u32(distance) < 0x30000u), end, cell - UP, 1);
        }
    }
    return plan;
}

fn plan_from(start: vec3i, heading: vec3i, random: u32) -> Plan {
    let own = look_at(start);
    let ahead = look_at(start + heading);
    if !is_fluid_code(own) {
        if is_lighter(ahead, own) { return slump(start, heading, own, random); }
        return stay();
    }
    if is_lighter(ahead, own) {
        let plan = spill(start, heading, own, random);
        if plan.verdict == SWAP { return plan; }
        return trickle(start, heading, own, random);
    }
    if is_same(ahead, own) && !is_fluid_code(look_at(start + UP)) && is_fluid_code(look_at(start + heading + UP)) {
        return siphon(start, heading, own);
    }
    return stay();
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let line = item_of(thread);
    let origin = cell_with_address(line.origin);
    let random = hash(line.origin ^ tick.salt);

    // Both headings of each start are tried, from a random start on, until one has a swap.
    let turn = random & 31u;
    var left = rotate(line.starts, 32u - turn);
    var heading = tick.spill_axis * select(1, -1, (random & 32u) != 0u);
    var plan = stay();
    var is_restless = false;
    for (var tries = 0u; left != 0u && plan.verdict != SWAP && looks < MOST_LOOKS; tries++) {
        let start = origin + tick.spill_axis * i32((firstTrailingBit(left) + turn) & 31u);
        plan = plan_from(start, heading, hash(random + tries));
        is_restless = is_restless || plan.verdict != STAY;
        heading = -heading;
        left &= left - (tries & 1u);
    }

    if plan.verdict == SWAP {
        // The heading was turned round after the try that made the plan.
        let swap = Swap(address_of(plan.donor), address_of(plan.receiver), -plan.count * (heading.x + heading.z));
        for (var at = 0; at < plan.count; at++) { claim(plan.donor - UP * at, plan.receiver - heading * at); }
        push_proposed_swaps(swap);
    }
    if is_restless || looks >= MOST_LOOKS {
        atomicOr(&dirty[chunk_index(chunk_of(origin))], spill_watcher() | DIRTY_STEP);
    }
}
