// A tile is a column of chunks.

import package::grid::addressing::{CHUNK_SIDE, grid};

fn tile_count() -> u32 { return grid.chunks.x * grid.chunks.z; }

fn has_tile(tile: vec2i) -> bool { return all(vec2u(tile) < grid.chunks.xz); }

fn tile_index(tile: vec2i) -> u32 { return u32(tile.y) * grid.chunks.x + u32(tile.x); }

fn tile_at(index: u32) -> vec2i { return vec2i(vec2u(index % grid.chunks.x, index / grid.chunks.x)); }

fn tile_of(column: vec2i) -> vec2i { return column >> vec2u(countTrailingZeros(u32(CHUNK_SIDE))); }

fn chunk_in(tile: vec2i, height: i32) -> vec3i { return vec3i(tile.x, height, tile.y); }

fn cell_in(column: vec2i, y: i32) -> vec3i { return vec3i(column.x, y, column.y); }
