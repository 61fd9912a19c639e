// A mesh is the quads of one layer of one chunk.
// From Rust: Mesh, SOLID, CLEAR, HAS_CELLS, IS_STALE, PoolState.

import package::grid::addressing::grid;

fn mesh_index(layer: u32, chunk: u32) -> u32 { return layer * grid.chunk_count + chunk; }

fn quads_in(mesh: Mesh) -> u32 { return mesh.starts[6]; }

// Whether its quads are in the pool. If not, it is drawn as a box.
fn is_held(mesh: Mesh) -> bool { return mesh.room != 0u; }

// A quad is one word: its lowest cell in the chunk, then its size less one, in five bits an axis.
const QUAD_AXES = vec3u(0u, 5u, 10u);
const QUAD_SIZE = 15u;

fn quad_low(quad: u32) -> vec3i { return vec3i((vec3u(quad) >> QUAD_AXES) & vec3u(31u)); }

fn quad_size(quad: u32) -> vec3i { return quad_low(quad >> QUAD_SIZE) + 1; }
