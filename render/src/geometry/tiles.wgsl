fn tiles_in_view() -> vec2u { return (vec2u(lens.width, lens.height) + TILE_SIDE - 1u) / TILE_SIDE; }

fn tile_index(tile: vec2u) -> u32 { return tile.y * tiles_in_view().x + tile.x; }
