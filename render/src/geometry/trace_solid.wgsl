@group(0) @binding(auto) var<storage, read> opaque_masks: array<u32>;

fn stops(cell: vec3i, medium: Row) -> u32 { return opaque_row(cell); }

fn face_at(stop: Stop) -> Patch { return traced_face(stop.cell, stop.side, stop.is_in_box); }
