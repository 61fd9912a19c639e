//        │~~~~~│~~~~~│~~~~~│     A false floor is a cell that only the flow takes for solid. So the column
//        │     │  ↓  │     │     over a hole is a stratum of the tank, and the one under it can spread.
//        │█████│╌╌╌╌╌│█████│     It grows from the rim, a ring a step, and lasts while it is laid again.
//        │     │  ↓  │     │
//
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::fixed::{ONE, halves, signed_as};
import package::flow::downpipes::discharge_of;
import package::flow::nozzles::THROAT;
import package::flow::pumps::lay_false_floor;
import package::flow::strata::{
    FALSE_FLOOR, FRESH, FULL, MAIN, OVER_GAP, SEALED, STEP_TICKS, Stratum, StratumState, UNREST, floor_of, has, heading_of, is_siphon,
    is_under_low_roof, may_rise, roof_of,
};
import package::flow::tiles::first_of;
import package::flow::windows::LEAST_DROP;
import package::grid::addressing::UP;
import package::grid::tiles::cell_in;
import package::sim::cell_phases::{is_liquid_at, is_solid_at};
import package::union_find::unite;

var<storage, read> strata: array<Stratum>;
var<storage, read_write> flow_state: array<StratumState>;

// A wider hole is the edge of a weir. So is one that drains less than this depth, or at first less than half its width.
const WIDEST_HOLE = 48;
const LEAST_DEPTH = 3 * ONE;
// It takes this much more head on one side of a floor than on the other to start one, and this much to keep it.
const STARTING_HEAD = 3 * ONE;
const LEAST_HEAD = ONE / 2;
const TALL_PILLAR = 4;
// Stiffer gaps would pass too little, and are so low that their own windows limit the flow.
const STIFFEST = 32;

// How far it is to a solid, or else too far. With a `depth`, liquid must stand at its edge. Where the hole cuts the foot of a wall, that is the wall.
fn to_rim(start: vec3i, side: u32, depth: i32) -> i32 {
    let step = cell_in(heading_of(side), 0);
    let half_way = depth / (2 * ONE) * UP;
    var distance = 1;
    while distance < WIDEST_HOLE && !is_solid_at(start + distance * step) && !is_solid_at(start + distance * step + half_way) { distance++; }
    let end = start + distance * step;
    let over_rim = end + select(half_way, 2 * UP, is_solid_at(end));
    return select(2 * WIDEST_HOLE, distance, depth == 0 || is_liquid_at(over_rim) || is_liquid_at(over_rim - step));
}

// The lesser width of the hole that a cell is in, or else one that is too great.
fn width_of_hole(cell: vec3i, depth: i32) -> i32 {
    var widths = vec2i(-1);
    for (var side = 0u; side < 4u && max(widths.x, widths.y) < WIDEST_HOLE; side++) { widths += abs(heading_of(side)) * to_rim(cell, side, depth); }
    return select(WIDEST_HOLE, min(widths.x, widths.y), max(widths.x, widths.y) < WIDEST_HOLE);
}

// By how much the heads on the two sides of a floor part, for the depth that passes it. What would swap them could ring for
// ever between two full gaps, so there it counts as more.
fn stiffness_across(at: u32) -> i32 {
    let below = halves(strata[at - 1u].vacancy_and_stiffness).y;
    return select(below, (below + halves(strata[at].vacancy_and_stiffness).y) * 4 / 3, has(flow_state[at].motion.status, FULL));
}

// Cells cannot sink into a full gap, so there the smooth depth is passed on, either way, within one body. No more
// goes than would swap the two heads.
fn pass_through(at: u32, drop: i32) -> i32 {
    let below = flow_state[at - 1u];
    let vacancy = halves(strata[at - 1u].vacancy_and_stiffness).x;
    let is_drowned = has(below.motion.status, SEALED);
    // A pillar with air beside it makes room by spreading, all that is needed if it is tall and half if not.
    if vacancy != 0 || (!is_drowned && roof_of(below.level) - floor_of(below.level) >= TALL_PILLAR) { return 0; }
    unite(at, at - 1u);
    let most = 2 * abs(drop) / stiffness_across(at);
    return signed_as(min((discharge_of(abs(drop), strata[at].viscosity) * STEP_TICKS) >> u32(!is_drowned), most), drop);
}

// The head with which the gap below presses up. A covered hole that is still filling has that of its body's surface.
fn lift_under(at: u32, over: i32) -> i32 {
    let below = flow_state[at - 1u];
    if !may_rise(strata[at], flow_state[at].motion.status, strata[at - 1u]) || !has(below.motion.status, UNREST) { return 0; }
    if has(below.motion.status, SEALED) { return below.level.head - over; }
    let lift = below.motion.feed - over;
    return select(0, lift, has(strata[at].density_and_traits, FALSE_FLOOR) && lift >= STARTING_HEAD);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = item_of(thread);
    let status = flow_state[at].motion.status;
    let level = flow_state[at].level;
    let below = flow_state[at - 1u].level;
    let floor = floor_of(level);
    let traits = strata[at].density_and_traits;
    if !has(traits, OVER_GAP) || is_siphon(halves(level.span), below, status) { return; }
    let is_shut_in = has(status, FULL) && has(flow_state[at - 1u].motion.status, SEALED);
    if is_shut_in && stiffness_across(at) > STIFFEST { return; }

    // Suction does not count where air can get in.
    let over = select(max(level.head, level.top), level.head, is_shut_in);
    let drop = over - below.head;
    let drains = drop > 0 && has(status, UNREST) && has(status, MAIN) && level.top - floor * ONE >= LEAST_DEPTH;
    let push = select(lift_under(at, over), drop, drains);
    // What is pressed up fills its hole with no depth round it.
    let depth = select(0, level.top - floor * ONE, drains);
    let rank = u32(halves(strata[at].rank_and_floor).x);
    let under = cell_in(halves(strata[at].column), floor - 1);
    if has(traits, FALSE_FLOOR) {
        if roof_of(below) != under.y || push < LEAST_HEAD || width_of_hole(under, depth) == WIDEST_HOLE { return; }
        lay_false_floor(under, rank, pass_through(at, drop));
    }
    if push < STARTING_HEAD || has(flow_state[at - 1u].motion.status, FRESH) { return; }
    let widest = min(2 * select(push, depth, drains) / ONE, WIDEST_HOLE);
    for (var side = 0u; side < 4u; side++) {
        let link = strata[at].links[side];
        let beside = under + cell_in(heading_of(side), 0);
        let hole = flow_state[first_of(link)].level;
        let is_open = link != 0u && floor_of(hole) < min(roof_of(below), floor - LEAST_DROP);
        // An open hole spurts from so far down, and would never fill.
        let is_reached = drains || hole.top / ONE + THROAT > floor;
        if !is_open || !is_reached || is_under_low_roof(flow_state[at], hole) || width_of_hole(beside, depth) >= widest { continue; }
        lay_false_floor(beside, rank, 0);
        // What rushed at the open hole would pile up on the covered one.
        flow_state[at].motion.speeds[side] = 0;
    }
}
