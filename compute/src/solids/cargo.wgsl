// What lies between two parts of a body, along the way that it moves, goes with it: powder and liquid
// always, and gas once it is wet. So nothing gets into a sealed jar, or out of it.

import package::grid::addressing::bit_of;
import package::grid::cells::code_at;
import package::grid::row::{Row, row_of};
import package::materials::phases::{falls, is_mobile};
import package::solids::bodies::{Body, is_own};
import package::solids::matter::is_rigid;
import package::solids::runs::{record_of, solid_runs};

fn is_cargo(body: Body, code: Row) -> bool { return select(falls(code), is_mobile(code), body.is_wet != 0u) != 0u; }

// The first cell from this one on that is no cargo, or is at the body's end.
fn past_cargo(body: Body, start: vec3i, way: vec3i) -> vec3i {
    let ends = vec2i(dot(body.low + body.travelled, abs(way)), dot(body.high + body.travelled, abs(way)));
    var cell = start;
    while dot(cell, abs(way)) > ends.x && dot(cell, abs(way)) < ends.y && is_cargo(body, row_of(code_at(cell))) { cell += way; }
    return cell;
}

fn is_own_solid(body: Body, id: u32, cell: vec3i) -> bool { return is_rigid(row_of(code_at(cell))) != 0u && is_own(body, id, cell); }

fn is_pressing(run: u32, surveyed: vec3i) -> bool {
    return (atomicLoad(&solid_runs.items[record_of(run)].pressing) & bit_of(surveyed)) != 0u;
}
