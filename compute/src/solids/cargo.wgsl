// What lies between two parts of a body, along the way that it moves, goes with it: powder and liquid
// always, and gas once it is wet. So nothing gets into a sealed jar, or out of it.

import package::grid::cells::strip_at;
import package::grid::row::Row;
import package::materials::phases::{falls, is_mobile};
import package::solids::bodies::Body;
import package::solids::strips::{Strip, own_solids_in};

fn is_cargo(body: Body, row: Row) -> u32 { return select(falls(row), is_mobile(row), body.is_wet != 0u); }

// The first strip from this one on in which any of its cells is no cargo, or is at the body's end.
fn past_cargo(body: Body, start: Strip, way: vec3i) -> Strip {
    let ends = vec2i(dot(body.low + body.travelled, abs(way)), dot(body.high + body.travelled, abs(way)));
    var origin = start.origin;
    var ended = 0u;
    loop {
        let is_within = dot(origin, abs(way)) > ends.x && dot(origin, abs(way)) < ends.y;
        ended = start.cells & ~select(0u, is_cargo(body, strip_at(origin, start.cells)), is_within);
        origin += select(vec3i(0), way, ended == 0u);
        continuing { break if ended != 0u || start.cells == 0u; }
    }
    return Strip(origin, ended);
}

fn own_solids_at(body: Body, id: u32, strip: Strip) -> u32 { return own_solids_in(body, id, strip, strip_at(strip.origin, strip.cells)); }
