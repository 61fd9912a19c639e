// From Rust: Draws, push_drawn_chunks, BATCH_QUADS, GROUP_SIZE.

import package::common::shapes::CUBE_VERTICES;
import package::geometry::plan::{DrawPlan, ProjectedMesh};
import package::geometry::stage::{
    CLEAR_STAGE, ChunkDraw, FAR_STAGE, chunk_draws, listed_quads, mesh_of, projected, stage
};
import package::geometry::tiles::tile_index;
import zandbak_compute::grid::addressing::grid;

var<storage, read> plan: DrawPlan;
var<storage, read> hi_z: array<f32>;
// The quads and the boxes of each workgroup's chunks.
var<storage, read_write> sums: array<atomic<u32>>;
var<storage, read_write> listed_boxes: array<vec2u>;
var<storage, read_write> draws: array<Draws>;

// A mesh that covers more is too near to be worth testing.
const MOST_TESTED_TILES = 2048u;

fn is_hidden(seen: ProjectedMesh) -> bool {
    let span = seen.tiles.zw - seen.tiles.xy + 1u;
    let tiles = span.x * span.y;
    var hidden = plan.hi_z_groups.x != 0u && seen.nearest > 1.0 && tiles <= MOST_TESTED_TILES;
    var tile = seen.tiles.xy;
    while hidden && tile.y <= seen.tiles.w {
        // The margin is far more than the rasteriser's rounding.
        hidden = hi_z[tile_index(tile)] < seen.nearest * 0.999 - 0.25;
        tile = select(tile + vec2u(1u, 0u), vec2u(seen.tiles.x, tile.y + 1u), tile.x == seen.tiles.z);
    }
    return hidden;
}

fn draw_of(seen: ProjectedMesh) -> ChunkDraw {
    let is_far = seen.ring >= plan.near_rings;
    if seen.whole.x == 0u || (stage != CLEAR_STAGE && is_far != (stage == FAR_STAGE)) { return ChunkDraw(); }
    if stage == FAR_STAGE || stage == CLEAR_STAGE {
        if is_hidden(seen) { return ChunkDraw(); }
    }
    if seen.density_class >= plan.quad_classes { return ChunkDraw(seen.whole, 0u, 0u); }
    return ChunkDraw(seen.cap, seen.quads, 0u);
}

fn amounts_of(draw: ChunkDraw) -> vec2u { return vec2u(draw.quads, min(draw.traced.x, 1u)); }

@compute @workgroup_size(GROUP_SIZE)
fn cull_meshes(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    let draw = draw_of(projected[mesh_of(chunk)]);
    chunk_draws[chunk] = draw;
    if draw.quads != 0u {
        atomicAdd(&sums[2u * (chunk / GROUP_SIZE)], draw.quads);
        push_drawn_chunks(chunk);
    }
    if draw.traced.x != 0u { atomicAdd(&sums[2u * (chunk / GROUP_SIZE) + 1u], 1u); }
}

// The quads and the boxes of all the chunks before this one.
fn amounts_before(chunk: u32) -> vec2u {
    var before = vec2u(0u);
    for (var group = 0u; group < chunk / GROUP_SIZE; group++) {
        before += vec2u(atomicLoad(&sums[2u * group]), atomicLoad(&sums[2u * group + 1u]));
    }
    for (var other = chunk - chunk % GROUP_SIZE; other < chunk; other++) {
        before += vec2u(chunk_draws[other].quads, min(chunk_draws[other].traced.x, 1u));
    }
    return before;
}

// Batches are made equal, so that the last one wastes less than a quad for each of them.
fn write_draws(amounts: vec2u) {
    let batches = (amounts.x + BATCH_QUADS - 1u) / BATCH_QUADS;
    let batch = (amounts.x + batches - min(batches, 1u)) / max(batches, 1u);
    listed_quads[0] = vec2u(batch, amounts.x);
    draws[stage] = Draws(array(6u * batch, batches, 0u, 0u, 0u), array(CUBE_VERTICES, amounts.y, 0u, 0u), amounts.x);
}

@compute @workgroup_size(GROUP_SIZE)
fn arrange_draws(@builtin(global_invocation_id) thread: vec3u) {
    let chunk = thread.x;
    if chunk >= grid.chunk_count { return; }
    let draw = chunk_draws[chunk];
    let is_last = chunk == grid.chunk_count - 1u;
    if all(amounts_of(draw) == vec2u(0u)) && !is_last { return; }
    let before = amounts_before(chunk);
    chunk_draws[chunk].first = before.x;
    if draw.traced.x != 0u { listed_boxes[before.y] = draw.traced; }
    if is_last { write_draws(before + amounts_of(draw)); }
}
