// From Rust: Listed.

import package::flight::flyers::SPEED_UNIT;
import package::flight::launch::{launch, scatter};
import package::grid::addressing::UP;
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::row_of;
import package::materials::phases::{is_fluid, is_powder};
import package::random::hash_cell;

var<storage, read> shoves: array<Listed>;

fn is_open(cell: vec3i) -> bool { return is_fluid(row_of(code_at(cell))) != 0u; }

// Follows the surface from the open cell `start`, one cell up or down at most with each step along
// one axis, so that a grain cannot pass through a wall.
fn slide(start: vec3i, by: vec2i) -> vec3i {
    var at = start;
    var left = by;
    while any(left != vec2i(0)) {
        let along_x = abs(left.x) >= abs(left.y);
        let stride = select(vec2i(0, sign(left.y)), vec2i(sign(left.x), 0), along_x);
        var next = at + vec3i(stride.x, 0, stride.y);
        if !is_open(next) {
            next += UP;
            if !is_open(next) || !is_open(at + UP) { break; }
        } else if is_open(next - UP) {
            next -= UP;
        }
        at = next;
        left -= stride;
    }
    return at;
}

fn shove(lowest: vec3i, by: vec2i) {
    var grain = lowest;
    while grain.y < lowest.y + 4 && !is_open(grain + UP) { grain += UP; }
    let grain_code = code_at(grain);
    if is_powder(row_of(grain_code)) == 0u || !is_open(grain + UP) { return; }

    let landing = slide(grain + UP, by);
    if all(landing.xz == grain.xz) { return; }
    let fluid_code = code_at(landing);
    change_cell(grain, grain_code, fluid_code);
    change_cell(landing, fluid_code, grain_code);
    // One grain in four is kicked up, a few cells high.
    let random = hash_cell(landing, 0u);
    let kick = vec3i(by.x * SPEED_UNIT / 40, SPEED_UNIT / 2, by.y * SPEED_UNIT / 40) + scatter(random, SPEED_UNIT / 8);
    if (random >> 30u) == 0u { launch(landing, kick); }
    mark_dirty(min(grain, landing), max(grain, landing));
}

@compute @workgroup_size(1)
fn press_footprints() {
    for (var at = 0u; at < arrayLength(&shoves); at++) {
        shove(shoves[at].lowest, shoves[at].by);
        if shoves[at].is_last != 0u { return; }
    }
}
