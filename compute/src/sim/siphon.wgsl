// Joined vessels. From the mouth of a flooded passage, one walk rises to the surface on each side,
// as a bubble would, and the higher surface gives a cell to the lower.

import package::grid::addressing::address_of;
import package::random::hash;
import package::sim::walk::{Plan, SWAP, UP, is_lighter, is_same, look_at, stay};

const PIPE_REACH = 2048;
const MOST_BENDS = 8;
const SURFACE_REACH = 64;

// The highest cell of a stretch of open surface, and the lowest place that it could fill.
struct Surface { found: bool, highest: vec3i, vacancy: vec3i }

fn turned(heading: vec3i, hand: i32) -> vec3i { return vec3i(heading.z, 0, -heading.x) * hand; }

// Wanders over steps of one cell, and turns at anything else. The path depends on the cells alone.
fn follow_surface(start: Surface, first_heading: vec3i, hand: i32, liquid: u32) -> Surface {
    var surface = start;
    var cell = start.highest;
    var heading = first_heading;
    for (var steps = 0; steps < SURFACE_REACH && start.found; steps++) {
        if hash(address_of(cell) + u32(steps)) % 4u == 0u { heading = turned(heading, hand); }
        cell += heading;
        let here = look_at(cell);
        let above = look_at(cell + UP);
        let is_level = is_same(here, liquid) && is_lighter(above, liquid);
        let is_higher = is_same(here, liquid) && is_same(above, liquid);
        let beyond = look_at(cell + select(-UP, 2 * UP, is_higher));
        if is_higher && is_lighter(beyond, liquid) {
            cell += UP;
        } else if is_lighter(here, liquid) && is_same(beyond, liquid) {
            cell -= UP;
        } else if !is_level {
            cell -= heading;
            heading = turned(heading, hand);
            continue;
        }
        if cell.y > surface.highest.y { surface.highest = cell; }
        if cell.y + 1 < surface.vacancy.y { surface.vacancy = cell + UP; }
    }
    return surface;
}

// Goes up where it can, or else ahead, or else round a bend, until it meets something lighter.
fn rise(start: vec3i, first_heading: vec3i, liquid: u32) -> Surface {
    // Neighbouring walks prefer opposite turns, so that some find the way in a wide pipe.
    let hand = ((start.x + start.z) & 1) * 2 - 1;
    var cell = start;
    var heading = first_heading;
    var tried = 0;
    var bends = 0;
    var surface = Surface(false, cell, cell);
    for (var steps = 0; steps < PIPE_REACH && tried < 4 && bends <= MOST_BENDS && !surface.found; steps++) {
        let side = turned(heading, select(hand, -hand, tried == 3));
        let way = select(select(side, heading, tried == 1), UP, tried == 0);
        let code = look_at(cell + way);
        surface = Surface(is_lighter(code, liquid), cell, cell + way);
        if is_same(code, liquid) {
            cell += way;
            bends += i32(tried >= 2);
            heading = select(heading, way, tried >= 2);
            tried = 0;
        } else {
            tried++;
        }
    }
    return follow_surface(surface, heading, hand, liquid);
}

// `last` is under the roof, and the cell one step along `heading` is not.
fn siphon(last: vec3i, heading: vec3i, liquid: u32) -> Plan {
    var inner = Surface(true, last, last);
    var outer = inner;
    for (var side = -1; side <= 1 && outer.found; side += 2) {
        inner = outer;
        outer = rise(last + heading * max(side, 0), heading * side, liquid);
    }
    if outer.found && inner.highest.y > outer.vacancy.y { return Plan(SWAP, inner.highest, outer.vacancy, 1); }
    if outer.found && outer.highest.y > inner.vacancy.y { return Plan(SWAP, outer.highest, inner.vacancy, 1); }
    return stay();
}
