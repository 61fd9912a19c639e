// The maps, for the passes that shade from them.
// From Rust: Rim, STRETCHES.

import package::camera::{camera, is_shown};
import package::common::scene::linear_sampler;
import package::common::shapes::around_square;
import package::maps::downsample::ChunkSummary;
import package::maps::kinds::RowMasks;
import package::maps::volumes::{FINE_BLOCK, volume_at};
import zandbak_compute::grid::addressing::{chunk_index, chunk_of, grid, row_index};

var<storage, read> masks: array<RowMasks>;
var<storage, read> summaries: array<ChunkSummary>;
var<storage, read> rim: Rim;
var ground: texture_2d<f32>;
var fine_matter: texture_2d<f32>;
var coarse_matter: texture_2d<f32>;
var ground_marks: texture_2d<f32>;

fn mask_index(cell: vec3i) -> u32 { return select(0u, row_index(cell), is_shown(cell)); }

fn mask_bit(mask: u32, cell: vec3i) -> f32 {
    return f32(is_shown(cell) & (((mask >> u32(cell.x & 31)) & 1u) != 0u));
}

// 1 for a cell that blocks the light, and 0 for any other.
fn massive_at(cell: vec3i) -> f32 { return mask_bit(masks[mask_index(cell)].massive, cell); }

// 1 for a cell of see-through liquid, and 0 for any other.
fn liquid_at(cell: vec3i) -> f32 { return mask_bit(masks[mask_index(cell)].liquid, cell); }

fn summary_at(cell: vec3i) -> ChunkSummary { return summaries[chunk_index(chunk_of(cell))]; }

fn eye_is_under() -> bool { return liquid_at(vec3i(floor(camera.eye))) > 0.5; }

// How far a place is from the world, along the ground.
fn distance_outside(place: vec2f) -> f32 {
    return distance(place, clamp(place, vec2f(0.0), vec2f(grid.size.xz)));
}

// Where a stretch of the world's edge starts.
fn stretch_start(stretch: u32) -> vec2f { return around_square(stretch, STRETCHES) * vec2f(grid.size.xz); }

// A map that has a texel for each column.
fn map_at(map: texture_2d<f32>, place: vec2f) -> vec4f {
    return textureSampleLevel(map, linear_sampler, place / vec2f(textureDimensions(map)), 0.0);
}

// The smooth surface through the steps of the ground.
struct Ground { height: f32, slope: vec2f }

fn ground_at(place: vec2f) -> Ground {
    let texel = map_at(ground, place);
    return Ground(texel.x + texel.y, texel.zw);
}

// How far a place is into a pit, onto a bump, and under what is loose, each from 0 to 1.
fn marks_at(place: vec2f) -> vec3f { return map_at(ground_marks, place).xyz; }

// The share of a block that is massive, and its glow. What is not shown counts as empty.
fn matter_at(point: vec3f) -> vec4f {
    return volume_at(fine_matter, FINE_BLOCK, point) * f32(is_shown(vec3i(floor(point))));
}
