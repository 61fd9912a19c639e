// From Rust: ChunkDraw, FAR_STAGE, CLEAR_STAGE.

import package::geometry::plan::ProjectedMesh;
import zandbak_compute::faces::mesh::{CLEAR, SOLID, mesh_index};

var<uniform> stage: u32;
var<storage, read> projected: array<ProjectedMesh>;
var<storage, read_write> chunk_draws: array<ChunkDraw>;
// The quads to draw, as world quads. The first item is not one: it holds the size of a batch, and their count.
var<storage, read_write> listed_quads: array<vec2u>;

fn mesh_of(chunk: u32) -> u32 { return mesh_index(select(SOLID, CLEAR, stage == CLEAR_STAGE), chunk); }
