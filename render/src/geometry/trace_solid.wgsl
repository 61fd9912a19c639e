import package::geometry::trace::{Stop, traced_face};
import package::geometry::world_quad::WorldQuad;
import zandbak_compute::faces::masks::opaque_row;
import zandbak_compute::grid::row::Row;

fn stops(cell: vec3i, medium: Row) -> u32 { return opaque_row(cell); }

fn face_at(stop: Stop) -> WorldQuad { return traced_face(stop.cell, stop.side, stop.is_in_box); }
