fn stops(cell: vec3i, medium: Row) -> u32 { return opaque_row(cell); }

fn face_at(stop: Stop) -> Patch { return traced_face(stop.cell, stop.side, stop.is_in_box); }
