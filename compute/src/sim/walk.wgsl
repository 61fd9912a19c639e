// What the walks of the spill pass share: looking at single cells, and the plan that they return.

import package::grid::cells::code_at;
import package::grid::row::{class_of, row_of};
import package::materials::phases::is_fluid;

const UP = vec3i(0, 1, 0);
const RUN_REACH = 2048;
const LONGEST_JET = 8;

const STAY = 0u;
// A swap is possible, but chance put it off.
const LATER = 1u;
const SWAP = 2u;

// `count` cells from `donor` down trade places with as many from `receiver` on.
struct Plan { verdict: u32, donor: vec3i, receiver: vec3i, count: i32 }

fn stay() -> Plan { return Plan(STAY, vec3i(0), vec3i(0), 0); }

var<private> looks = 0;

fn look_at(cell: vec3i) -> u32 {
    looks++;
    return code_at(cell);
}

fn is_fluid_code(code: u32) -> bool { return is_fluid(row_of(code)) != 0u; }
fn is_same(code: u32, own: u32) -> bool { return class_of(code) == class_of(own); }
fn is_lighter(code: u32, own: u32) -> bool { return class_of(code) < class_of(own) && is_fluid_code(code); }

fn top_of(start: vec3i, own: u32) -> vec3i {
    var top = start;
    while top.y < start.y + RUN_REACH && is_same(look_at(top + UP), own) { top += UP; }
    return top;
}

// How many cells, from 1 to `wanted`, lie open beyond `end`. The first is known to.
fn room_ahead(end: vec3i, heading: vec3i, own: u32, wanted: i32) -> i32 {
    var count = 1;
    while count < min(wanted, LONGEST_JET) && is_lighter(look_at(end + heading * (count + 1)), own) { count++; }
    return count;
}
