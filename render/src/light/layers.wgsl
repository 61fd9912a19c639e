// The see-through layers along a ray, beyond the one face that the visibility buffer holds.

import package::common::looks::{Look, looks};
import package::common::walk::{ROW_BOX, Walk, cells_passed, leave_box, walk_to_first};
import package::maps::downsample::ChunkSummary;
import zandbak_compute::faces::layer::{is_clear, other_material};
import zandbak_compute::faces::sides::axis_of;
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_index, chunk_of, row_index};
import zandbak_compute::grid::cells::{code_at, load_row};
import zandbak_compute::grid::row::{Row, row_of};

var<storage, read> summaries: array<ChunkSummary>;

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

// The largest box around a cell that is known to hold nothing see-through, or else its row.
fn empty_box_at(cell: vec3i) -> vec3i {
    let beams = summaries[chunk_index(chunk_of(cell))].clear_beams;
    let beam = vec2u(cell.yz & vec2i(31)) / 4u;
    let has_clear = ((select(beams.x, beams.y, beam.x >= 4u) >> (beam.x % 4u * 8u + beam.y)) & 1u) != 0u;
    return select(select(vec3i(32, 4, 4), ROW_BOX, has_clear), vec3i(CHUNK_SIDE), all(beams == vec2u()));
}

// Walks on until it leaves the material of `medium` or, from outside it, enters any that is see-through.
fn walk_to_border(first: Walk, medium: Row, is_inside: bool, end: f32) -> Walk {
    var walk = first;
    var stops = 0u;
    while stops == 0u && walk.at < end {
        let next = leave_box(walk, select(empty_box_at(walk.cell), ROW_BOX, is_inside));
        let row = load_row(row_index(walk.cell));
        let borders = select(is_clear(row), ~is_clear(row) | other_material(medium, row), is_inside);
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
