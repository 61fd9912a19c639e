// From Rust: drawn_chunks.

import package::geometry::stage::{CLEAR_STAGE, chunk_draws, listed_quads, mesh_of, projected, stage};
import package::geometry::view::{is_submerged, to_viewer, view};
import package::geometry::world_quad::{WorldQuad, corners_of, normal_of, pack_quad};
import zandbak_compute::faces::mesh::{Mesh, quad_low, quad_size};
import zandbak_compute::grid::addressing::{CHUNK_SIDE, chunk_at};

var<storage, read> meshes: array<Mesh>;
var<storage, read> quads: array<u32>;

// What the slice leaves of a quad, unless it is turned the wrong way.
fn world_quad_of(quad: u32, corner: vec3i, side: u32, from_behind: bool) -> vec2u {
    let low = max(corner + quad_low(quad), view.shown_min);
    let size = min(corner + quad_low(quad) + quad_size(quad), view.shown_max) - low;
    let face = WorldQuad(low, size, side, 0u);
    let facing = dot(to_viewer(corners_of(face)[0]), normal_of(side));
    let is_seen = all(size > vec3i(0)) && select(facing, -facing, from_behind) > 0.0;
    return select(vec2u(0u), pack_quad(face), is_seen);
}

const THREADS = 32u;

@compute @workgroup_size(THREADS)
fn gather_quads(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = drawn_chunks.items[group.x];
    let mesh = &meshes[mesh_of(chunk)];
    let sides = projected[mesh_of(chunk)].sides;
    let corner = chunk_at(chunk) * CHUNK_SIDE;
    let from_behind = stage == CLEAR_STAGE && is_submerged();
    var slot = 1u + chunk_draws[chunk].first;
    for (var left = sides; left != 0u; left &= left - 1u) {
        let side = firstTrailingBit(left);
        let first = (*mesh).first + (*mesh).starts[side];
        let count = (*mesh).starts[side + 1u] - (*mesh).starts[side];
        for (var at = thread; at < count; at += THREADS) {
            listed_quads[slot + at] = world_quad_of(quads[first + at], corner, side, from_behind);
        }
        slot += count;
    }
}
