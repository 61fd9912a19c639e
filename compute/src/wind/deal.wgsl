// From Rust: LIST_GROUP_SIZE, has_item, slot_of, push_dealt_pairs.

import package::fixed::ONE;
import package::grid::addressing::column_number;
import package::grid::tiles::cell_in;
import package::random::hash;
import package::sim::tick::tick;
import package::wind::drift::{unpack_drift, wind_drift};
import package::wind::ground::{ROOF, WALL, height_in, is_lifted, threshold_in};
import package::wind::lines::{column_on_line, lines_along, slanted};

var<storage, read> wind_ground: array<u32>;

// A column takes a grain if it lacks this much, and more than a cell more than the giver.
const LEAST_WANT = ONE * 3 / 10;
const LEAST_GAIN = ONE * 11 / 10;

// The four passed columns that have most to spare, best first.
struct Givers { extras: vec4i, numbers: vec4u }

const NO_GIVERS = Givers(vec4i(4 * ONE), vec4u(0u));

fn with_giver(givers: Givers, extra: i32, number: u32) -> Givers {
    let is_worse = givers.extras > vec4i(extra);
    let moves = vec4<bool>(false, is_worse.xyz);
    return Givers(
        select(givers.extras, select(vec4i(extra), givers.extras.xxyz, moves), is_worse),
        select(givers.numbers, select(vec4u(number), givers.numbers.xxyz, moves), is_worse),
    );
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let lines = lines_along(tick.wind.stray_heading, tick.wind.stray_slant);
    if !has_item(thread) || i32(slot_of(thread)) >= lines.count { return; }
    let steps = lines.steps;
    var step = i32(hash(tick.salt) % u32(steps));
    var across = i32(slot_of(thread)) * ONE;
    var givers = NO_GIVERS;
    var last = vec3i(0);

    for (var left = steps; left > 0; left--) {
        let column = column_on_line(lines, step, across);
        let number = column_number(column);
        let ground = wind_ground[number];
        let extra = unpack_drift(wind_drift[number]).extra;
        step = select(step + 1, 0, step + 1 == steps);
        across = slanted(lines, across);

        // A step across the world's edge is no wall.
        let top = cell_in(column, select(last.y, height_in(ground), (ground & ROOF) == 0u));
        if top.y - last.y >= WALL && all(abs(column - last.xz) <= vec2i(1)) { givers = NO_GIVERS; }
        last = top;

        if extra > LEAST_WANT && extra - givers.extras.x > LEAST_GAIN {
            push_dealt_pairs(vec2u(givers.numbers.x, number));
            givers = Givers(vec4i(givers.extras.yzw, NO_GIVERS.extras.w), givers.numbers.yzww);
        } else if extra < 0 && is_lifted(threshold_in(ground)) {
            givers = with_giver(givers, extra, number);
        }
    }
}
