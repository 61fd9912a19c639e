// The faces on one side of a chunk lie in 32 slices, each of 32 rows of 32 bits:
//
//   side | slices | rows | bits
//   x    | x      | y    | z
//   y    | y      | z    | x
//   z    | z      | y    | x
//
// From Rust: Contents.

import package::faces::mesh::SOLID;
import package::faces::sides::{axis_of, faces_up_its_axis, step_to};
import package::grid::addressing::{CHUNK_SIDE, chunk_index, grid, is_stored};
import package::grid::row::{ALL, is_of_several_classes};

var<storage, read> contents: array<Contents>;

fn across_slices(values: vec3u, side: u32) -> u32 { return dot(values, vec3u(axis_of(side))); }

fn across_rows(values: vec3u, side: u32) -> u32 { return select(values.y, values.z, axis_of(side).y); }

fn across_bits(values: vec3u, side: u32) -> u32 { return select(values.x, values.z, axis_of(side).x); }

// The chunk on that side, or the empty one that stands for the outside.
fn chunk_beyond(chunk: vec3i, side: u32) -> u32 {
    let next = chunk + step_to(side);
    return select(grid.chunk_count, chunk_index(next), is_stored(next * CHUNK_SIDE));
}

fn cells_of(own: Contents, layer: u32) -> vec3u { return select(own.clear, own.opaque, layer == SOLID); }

// If not, its masks are the same every way round, and are never transposed.
fn is_mixed(chunk: u32) -> bool {
    return contents[chunk].opaque.x != 0u && (contents[chunk].gas.x | contents[chunk].clear.x) != 0u;
}

// Where one side of a mesh may have faces.
struct Candidates {
    slices: u32,
    // The rows of the slice at the chunk's border, and of the others.
    border_rows: u32,
    inner_rows: u32,
}

// A face needs a cell of the layer, and beside it a gap: a cell to which it would show.
fn candidates_of(own: Contents, beyond: Contents, layer: u32, side: u32) -> Candidates {
    let classes = own.clear_classes | beyond.clear_classes;
    let clear_is_gap = vec3u(select(0u, ALL, layer == SOLID || is_of_several_classes(classes)));
    let gaps = own.gas | (own.clear & clear_is_gap);
    let gaps_beyond = beyond.gas | (beyond.clear & clear_is_gap);
    let near = across_slices(gaps, side);
    let far = across_slices(gaps_beyond, side);
    let facing = select((near << 1u) | (far >> 31u), (near >> 1u) | (far << 31u), faces_up_its_axis(side));
    let cells = cells_of(own, layer);
    return Candidates(
        across_slices(cells, side) & facing,
        across_rows(cells & gaps_beyond, side),
        across_rows(cells & gaps, side),
    );
}
