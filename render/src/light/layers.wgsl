// The see-through layers along a ray, beyond the one face that the visibility buffer holds.

import package::common::looks::{Look, looks};
import package::common::walk::{ROW_BOX, Walk, cells_passed, empty_box_at, leave_box, walk_to_first};
import package::maps::kinds::airborne_in;
import package::maps::read::{masks, summary_at};
import zandbak_compute::faces::layer::{is_clear, other_material};
import zandbak_compute::faces::sides::axis_of;
import zandbak_compute::grid::addressing::row_index;
import zandbak_compute::grid::cells::{code_at, load_row};
import zandbak_compute::grid::row::{Row, row_of};

// A ray that grazes a curved pane goes in and out of its steps. Gaps shorter than this are passed over.
const STEP_GAP = 3.0;

// A stretch of a ray that holds one see-through material and no other.
struct ClearLayer {
    look: Look,
    // The face by which the ray comes in.
    normal: vec3f,
    entry: f32,
    exit: f32,
    // Without its gaps.
    length: f32,
    // Where the next layer starts, or at the ray's end if none does.
    next: Walk,
}

// Walks on until it leaves the material of `medium` or, from outside it, enters any that is see-through.
// Airborne cells count as air.
fn walk_to_border(first: Walk, medium: Row, is_inside: bool, end: f32) -> Walk {
    var walk = first;
    var stops = 0u;
    while stops == 0u && walk.at < end {
        let next = leave_box(walk, select(empty_box_at(walk.cell, summary_at(walk.cell).clear_beams), ROW_BOX, is_inside));
        let row = load_row(row_index(walk.cell));
        let clear = is_clear(row) & ~airborne_in(row, masks[row_index(walk.cell)]);
        let borders = select(clear, ~clear | other_material(medium, row), is_inside);
        stops = borders & cells_passed(walk, min(next.at, end));
        if stops == 0u { walk = next; }
    }
    if stops != 0u { walk = walk_to_first(walk, stops); }
    walk.at = min(walk.at, end);
    return walk;
}

// The layer that starts at the walk's cell.
fn layer_from(first: Walk, end: f32) -> ClearLayer {
    let code = code_at(first.cell);
    let normal = -sign(first.heading) * vec3f(axis_of(2u * first.axis));
    var layer = ClearLayer(looks[code], normal, first.at, first.at, 0.0, first);
    var is_inside = true;
    var goes_on = true;
    while goes_on {
        let next = walk_to_border(layer.next, row_of(code), is_inside, end);
        layer.length += select(0.0, next.at - layer.next.at, is_inside);
        layer.exit = select(layer.exit, next.at, is_inside);
        layer.next = next;
        let is_near = layer.look.is_loose != 0u || next.at - layer.exit < STEP_GAP;
        let is_same = other_material(row_of(code), row_of(code_at(next.cell))) == 0u;
        goes_on = next.at < end && (is_inside || (is_near && is_same));
        is_inside = !is_inside;
    }
    return layer;
}
