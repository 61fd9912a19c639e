// The columns of cells, for the passes that keep something for each. A tile is a column of chunks.

import zandbak_compute::grid::addressing::{CHUNK_SIDE, grid};

fn place_index(place: vec2i) -> u32 {
    let inside = vec2u(clamp(place, vec2i(0), vec2i(grid.size.xz) - 1));
    return inside.y * grid.size.x + inside.x;
}

fn is_on_map(place: vec2i) -> bool { return all(vec2u(place) < grid.size.xz); }

// The place that a thread owns: a workgroup takes one row of a tile.
fn place_in(tile: vec2i, group: vec3u, thread: u32) -> vec2i { return tile * CHUNK_SIDE + vec2i(vec2u(thread, group.y)); }

fn index_of_tile(tile: vec2i) -> u32 { return u32(tile.y) * grid.chunks.x + u32(tile.x); }

// One of the nine tiles around this one, or at the world's edge the nearest to that.
fn tile_around(tile: vec2i, at: i32) -> vec2i {
    return clamp(tile + vec2i(at % 3, at / 3) - 1, vec2i(0), vec2i(grid.chunks.xz) - 1);
}
