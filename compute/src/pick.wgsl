// From Rust: Probe, Finding, GROUP_SIZE.

import package::grid::addressing::{is_inside, row_index};
import package::grid::cells::load_row;
import package::grid::row::{EMPTY, OUTSIDE, code_in};
import package::materials::phases::{is_gas, is_liquid};

var<storage, read> probes: array<Probe>;
var<storage, read_write> findings: array<Finding>;

const NEVER = 1e30;

// The distance at which the ray crosses each of the cell's three far sides.
fn exits(probe: Probe, cell: vec3i) -> vec3f {
    let sides = vec3f(cell) + select(vec3f(0.0), vec3f(1.0), probe.direction > vec3f(0.0));
    return select((sides - probe.origin) / probe.direction, vec3f(NEVER), probe.direction == vec3f(0.0));
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let probe = probes[thread.x];
    let heading = vec3i(sign(probe.direction));
    var cell = probe.first_cell;
    var step = select(vec3i(0), heading, vec3u(0u, 1u, 2u) == vec3u(probe.first_axis));
    var distance = probe.enters;
    var is_submerged = probe.enters == 0.0;
    var code = OUTSIDE;
    var haze = OUTSIDE;

    while distance < probe.leaves && is_inside(cell) {
        let row = load_row(row_index(cell));
        let x = u32(cell.x & 31);
        let here = code_in(row, x);
        is_submerged = is_submerged && ((is_liquid(row) >> x) & 1u) != 0u;
        if ((is_gas(row) >> x) & 1u) == 0u && !is_submerged {
            code = here;
            break;
        }
        haze = select(haze, here, haze == OUTSIDE && here != EMPTY);

        let ahead = exits(probe, cell);
        distance = min(ahead.x, min(ahead.y, ahead.z));
        // One axis at a time, so that no ray slips between two cells that share only an edge.
        let along_x = ahead.x == distance;
        let along_y = ahead.y == distance && !along_x;
        step = select(vec3i(0), heading, vec3(along_x, along_y, !(along_x || along_y)));
        cell += step;
    }
    findings[thread.x] = Finding(cell, code, -step, distance, haze, array<u32, 3>());
}
