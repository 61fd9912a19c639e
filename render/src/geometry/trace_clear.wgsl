// A ray stops where it enters a see-through cell or, if the eye is in one, where it leaves that
// material.

import package::geometry::trace::{Stop, traced_face};
import package::geometry::view::{is_submerged, shown_row_of};
import package::geometry::world_quad::WorldQuad;
import zandbak_compute::faces::layer::{is_clear, is_opaque, other_material};
import zandbak_compute::faces::sides::step_to;
import zandbak_compute::grid::addressing::row_index;
import zandbak_compute::grid::cells::load_row;
import zandbak_compute::grid::row::Row;

fn stops(cell: vec3i, medium: Row) -> u32 {
    let row = load_row(row_index(cell));
    return select(is_clear(row), other_material(medium, row), is_clear(medium) != 0u);
}

fn face_at(stop: Stop) -> WorldQuad {
    if !is_submerged() { return traced_face(stop.cell, stop.side, stop.is_in_box); }
    let cell = stop.cell;
    let left = cell + step_to(stop.side);
    let inner = shown_row_of(left);
    let outer = shown_row_of(cell);
    let shows = is_clear(inner) & ~is_opaque(outer) & other_material(inner, outer);
    return traced_face(left, stop.side ^ 1u, shows != 0u);
}
