// From Rust: TILE_SIDE, TILE_GROUP.

import package::geometry::view::view;

fn tiles_in_view() -> vec2u { return (vec2u(view.width, view.height) + TILE_SIDE - 1u) / TILE_SIDE; }

fn tile_index(tile: vec2u) -> u32 { return tile.y * tiles_in_view().x + tile.x; }
