// From Rust: LIST_GROUP_SIZE, has_item, slot_of.

import package::fixed::{ONE, scaled};
import package::grid::addressing::{column_number, column_numbered};
import package::wind::drift::{unpack_drift, wind_drift};
import package::wind::ground::{height_in, wrapped};

var<storage, read> wind_ground: array<u32>;
// The height of each, and its ground.
var<storage, read_write> dune_surfaces: array<vec2i>;

// The share of a flux that goes down a slope of 1, and the most that is stable.
const CREEP = ONE * 3 / 5;
const MOST_CREEP = ONE / 5;

struct Surface { height: i32, flux: i32, ground: u32 }

fn surface_of(column: vec2i) -> Surface {
    let number = column_number(wrapped(column));
    let ground = wind_ground[number];
    let drift = unpack_drift(wind_drift[number]);
    return Surface(height_in(ground) * ONE + drift.extra, drift.flux, ground);
}

fn gain(own: Surface, other: Surface) -> i32 {
    let rise = clamp(other.height - own.height, -ONE, ONE);
    return scaled(rise, min(scaled(select(own.flux, other.flux, rise > 0), CREEP), MOST_CREEP));
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let column = column_numbered(slot_of(thread));
    let own = surface_of(column);
    let gained = gain(own, surface_of(column + vec2i(1, 0))) + gain(own, surface_of(column - vec2i(1, 0)))
        + gain(own, surface_of(column + vec2i(0, 1))) + gain(own, surface_of(column - vec2i(0, 1)));
    dune_surfaces[slot_of(thread)] = vec2i(own.height + gained, i32(own.ground));
}
