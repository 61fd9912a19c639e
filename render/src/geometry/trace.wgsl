// Follows a pixel's ray through a box within one chunk, a row of cells at a time.
// The layer's own file gives `stops`, the cells of a row at which a ray from some medium stops.

import package::common::walk::{axis_of_least, cells_between, least, pace_of};
import package::geometry::view::{Ray, eye_cell, shown_row_of};
import package::geometry::world_quad::WorldQuad;
import zandbak_compute::bits::highest_bit;
import zandbak_compute::faces::sides::axis_of;
import zandbak_compute::grid::row::ALL;
@if(clear) import package::geometry::trace_clear::{stops};
@if(!clear) import package::geometry::trace_solid::{stops};

// Where the ray stopped: in a cell of the box, or else in the first one past it.
struct Stop {
    cell: vec3i,
    // The side of that cell by which it came in.
    side: u32,
    is_in_box: bool,
}

fn trace(ray: Ray, low: vec3i, high: vec3i) -> Stop {
    let rises = ray.heading >= vec3f(0.0);
    let step = select(vec3i(-1), vec3i(1), rises);
    let pace = pace_of(ray.heading);
    let entries = (vec3f(select(high, low, rises)) - ray.start) * pace;
    let exits = (vec3f(select(low, high, rises)) - ray.start) * pace;
    let entry = -least(-entries);
    let exit = least(exits);

    let medium = shown_row_of(eye_cell());
    var axis = axis_of_least(-entries);
    var cell = clamp(vec3i(floor(ray.start + ray.heading * max(entry, 0.0))), low, high - 1);
    // The cell that the ray starts in shows it no face.
    var ahead = select(ALL, ~(1u << u32(cell.x & 31)), entry < 0.0);
    var hits = 0u;
    var last_x = cell.x;
    var going = exit > max(entry, 0.0);
    let crosses = going;
    while going {
        let next = (vec2f(cell.yz + vec2i(rises.yz)) - ray.start.yz) * pace.yz;
        let leaves = min(min(next.x, next.y), exit);
        let reached = clamp(i32(floor(ray.start.x + ray.heading.x * leaves)), low.x, high.x - 1);
        last_x = select(min(reached, cell.x), max(reached, cell.x), rises.x);
        hits = stops(cell, medium) & cells_between(cell.x, last_x) & ahead;
        ahead = ALL;
        going = hits == 0u && leaves < exit;
        if going {
            axis = select(2u, 1u, next.x <= next.y);
            cell = vec3i(last_x, cell.yz + select(vec2i(0, step.z), vec2i(step.y, 0), axis == 1u));
            going = all(cell.yz >= low.yz) && all(cell.yz < high.yz);
        }
    }

    if hits != 0u {
        let x = (cell.x & ~31) + i32(select(highest_bit(hits), firstTrailingBit(hits), rises.x));
        axis = select(0u, axis, x == cell.x);
        cell.x = x;
    } else {
        axis = axis_of_least(exits);
        cell = select(vec3i(last_x, cell.yz), select(low - 1, high, rises), axis_of(axis * 2u));
    }
    let side = axis * 2u + u32(any(rises & axis_of(axis * 2u)));
    return Stop(select(vec3i(-2), cell, crosses), side, hits != 0u);
}

// The face of one cell, or one with no size.
fn traced_face(cell: vec3i, side: u32, is_there: bool) -> WorldQuad { return WorldQuad(cell, vec3i(i32(is_there)), side, 1u); }
