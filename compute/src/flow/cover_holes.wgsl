//        │~~~~~│~~~~~│~~~~~│     A false floor is a cell that only the flow takes for solid. So the column
//        │     │  ↓  │     │     over a hole is a stratum of the tank, and the one under it can spread.
//        │█████│╌╌╌╌╌│█████│     It grows from the rim, a ring a step, and lasts while it is laid again.
//        │     │  ↓  │     │
//
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::fixed::{ONE, halves};
import package::flow::pumps::lay_false_floor;
import package::flow::strata::{FALSE_FLOOR, OVERHANGS, SEALED, Stratum, StratumState, UNREST, floor_of, has, heading_of, roof_of};
import package::flow::tiles::first_of;
import package::flow::windows::LEAST_DROP;
import package::grid::addressing::UP;
import package::grid::cells::code_at;
import package::grid::row::row_of;
import package::grid::tiles::cell_in;
import package::materials::phases::{is_liquid, is_mobile};

var<storage, read> strata: array<Stratum>;
var<storage, read> flow_state: array<StratumState>;

// A wider hole is the edge of a weir. So is one under less than this depth, or than half its width.
const WIDEST_HOLE = 48;
const LEAST_DEPTH = 3;

fn is_wet(cell: vec3i) -> bool { return is_liquid(row_of(code_at(cell))) != 0u; }

// How far it is to a solid with liquid standing at its edge, or else too far.
fn to_rim(start: vec3i, side: u32) -> i32 {
    let step = cell_in(heading_of(side), 0);
    var distance = 1;
    while distance < WIDEST_HOLE && is_mobile(row_of(code_at(start + distance * step))) != 0u { distance++; }
    let over_rim = start + distance * step + 2 * UP;
    return select(2 * WIDEST_HOLE, distance, is_wet(over_rim) || is_wet(over_rim - step));
}

fn is_orifice(cell: vec3i, depth: i32) -> bool {
    if depth < LEAST_DEPTH * ONE { return false; }
    var widths = vec2i(-1);
    for (var side = 0u; side < 4u && max(widths.x, widths.y) < WIDEST_HOLE; side++) { widths += abs(heading_of(side)) * to_rim(cell, side); }
    return max(widths.x, widths.y) < WIDEST_HOLE && min(widths.x, widths.y) * ONE <= 2 * depth;
}

// Whether nothing stands as high as a floor, on one side of it.
fn is_drop(link: u32, floor: i32) -> bool {
    let other = first_of(link);
    return link != 0u && floor_of(flow_state[other].level) + LEAST_DROP < floor && halves(strata[other].tops).x < floor;
}

// Whether a gap with air beside it lies directly under a stratum's false floor. A drowned hole has to pass pressure on.
fn is_free(at: u32, hole: vec3i) -> bool {
    let below = flow_state[at - 1u];
    return strata[at - 1u].column == strata[at].column && roof_of(below.level) == hole.y && !has(below.motion.status, SEALED);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = item_of(thread);
    let status = flow_state[at].motion.status;
    let is_false = has(strata[at].density_and_traits, FALSE_FLOOR);
    if !has(status, UNREST) || !(is_false || has(status, OVERHANGS)) { return; }
    let floor = floor_of(flow_state[at].level);
    let depth = flow_state[at].level.top - floor * ONE;
    let rank = u32(halves(strata[at].rank_and_floor).x);
    let under = cell_in(halves(strata[at].column), floor - 1);
    if is_false {
        if !is_free(at, under) || !is_orifice(under, depth) { return; }
        lay_false_floor(under, rank);
    }
    for (var side = 0u; side < 4u; side++) {
        let beside = under + cell_in(heading_of(side), 0);
        if is_drop(strata[at].links[side], floor) && is_orifice(beside, depth) { lay_false_floor(beside, rank); }
    }
}
