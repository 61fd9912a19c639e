// A ray stops where it enters a see-through cell or, if the eye is in one, where it leaves that
// material.

fn stops(cell: vec3i, medium: Row) -> u32 {
    let row = load_row(row_index(cell));
    return select(is_clear(row), other_material(medium, row), is_clear(medium) != 0u);
}

fn face_at(stop: Stop) -> Patch {
    if !is_submerged() { return traced_face(stop.cell, stop.side, stop.is_in_box); }
    let cell = stop.cell;
    let left = cell + step_to(stop.side);
    let inner = shown_row_of(left);
    let outer = shown_row_of(stop.cell);
    let shows = is_clear(inner) & ~is_opaque(outer) & other_material(inner, outer);
    return traced_face(left, stop.side ^ 1u, shows != 0u);
}
