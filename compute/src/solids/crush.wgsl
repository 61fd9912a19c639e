// Crumbles what is too light to keep a body from going over, where it is in the way of the body's first turn.
// Nothing has moved since the survey, so its runs say what that is.
// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::bits::without_lowest_bit;
import package::blast::breakage::broken;
import package::fixed::{fraction_of, scaled};
import package::grid::addressing::{bit_of, has_bit};
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::solids::bodies::{Body, ahead_of, length_of, lever_of, radius_of, solid_bodies};
import package::solids::runs::{GROUND, body_of, cells_of, origin_of_run, piece_of, record_of, run_at, solid_runs};
import package::solids::shears::shears_at;
import package::solids::stance::least_tilt;

// Whether a body that starts to turn breaks this run, which is in the way of one of its cells. Anything
// bears its weight from below, but from above or beside it takes a moment to match the body's own.
fn crushes(body: Body, run: u32, cell: vec3i, path: vec3i) -> bool {
    if piece_of(run) == GROUND { return false; }
    let leverage = fraction_of(max(lever_of(body), 0), 16 * radius_of(body, cell));
    let mass = solid_bodies.items[body_of(run)].body.mass;
    return mass == 0u || (path.y >= 0 && i32(mass / 4u) < scaled(i32(body.mass / 8u), leverage));
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let run = item_of(thread);
    let id = body_of(run);
    var body = solid_bodies.items[id].body;
    body.next_shears = shears_at(least_tilt(body), 0);
    for (var left = cells_of(run); left != 0u; left = without_lowest_bit(left)) {
        let cell = origin_of_run(run) + vec3i(i32(firstTrailingBit(left)), 0, 0);
        let path = ahead_of(body, cell, 0) - cell;
        let length = length_of(path);
        for (var gone = 1; gone <= length; gone++) {
            let next = cell + path * gone / length;
            let other = run_at(next);
            if body_of(other) == id || !crushes(body, other, cell, path) { continue; }
            // Several cells may have the same one in their way.
            if has_bit(atomicOr(&solid_runs.items[record_of(other)].pressing, bit_of(next)), next) { continue; }
            let code = code_at(next);
            change_cell(next, code, broken(code));
            mark_dirty(next, next);
        }
    }
}
