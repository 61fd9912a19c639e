// From Rust: PoolColumn, wet_tiles, push_stirred_tiles.

import package::common::scene::TICKS_PER_SEC;
import package::common::walk::cells_between;
import package::maps::kinds::airborne_in;
import package::maps::places::{index_of_tile, is_on_map, place_in, place_index, tile_around};
import package::maps::probes::corner_offset;
import package::maps::read::{masks, summary_at};
import zandbak_compute::bits::highest_bit;
import zandbak_compute::fixed::{CELL_A_TICK, ONE};
import zandbak_compute::flow::surface::surface_over;
import zandbak_compute::grid::addressing::{CHUNK_SIDE, grid, row_index};
import zandbak_compute::grid::cells::load_row;
import zandbak_compute::grid::row::ALL;

var<storage, read_write> pools: array<PoolColumn>;
// Not 0 for a tile in which a column has changed.
var<storage, read_write> is_stirred: array<atomic<u32>>;
var<storage, read> listed_columns: array<u32>;
var<storage, read> listed_wet_tiles: array<u32>;

// In cells a second.
const FASTEST_CURRENT = 256.0;

// The height of a column's highest see-through liquid, or 0.
fn liquid_top(place: vec2i) -> i32 {
    var cell = vec3i(place.x, i32(grid.chunks.y) * CHUNK_SIDE, place.y);
    var is_found = false;
    while cell.y > 0 && !is_found {
        cell.y -= 1;
        let layers = summary_at(cell).liquid_layers & (ALL >> u32(31 - (cell.y & 31)));
        cell.y = (cell.y & ~31) + i32(highest_bit(layers | 1u));
        is_found = layers != 0u && ((masks[row_index(cell)].liquid >> u32(cell.x & 31)) & 1u) != 0u;
    }
    return select(0, cell.y + 1, is_found);
}

// How far from a column a drop stirs its foam.
const SPLASH_REACH = 5;

fn has_airborne_near(over: vec3i) -> bool {
    var count = 0u;
    for (var corner = 0u; corner < 8u; corner++) {
        let cell = over + (corner_offset(corner) * vec3i(2, 1, 2) - vec3i(1, 0, 1)) * SPLASH_REACH;
        count += summary_at(clamp(cell, vec3i(0), vec3i(grid.size) - 1)).airborne;
    }
    return count > 0u;
}

// How many airborne cells are just over a surface and near this column of it, from 0 to 1. It looks at
// every other row, and at each in two halves, which may be in different chunks.
fn struck_at(over: vec3i) -> f32 {
    let taps = select(0, 30, over.y > 0 && has_airborne_near(over));
    var count = 0u;
    for (var tap = 0; tap < taps; tap++) {
        let offset = vec3i(0, tap / 10 * 2, tap / 2 % 5 * 2 - 4);
        let reach = SPLASH_REACH - abs(offset.z) / 2;
        let cell = clamp(over + offset + vec3i(select(-reach, reach, tap % 2 == 1), 0, 0), vec3i(0), vec3i(grid.size) - 1);
        let near = cells_between(cell.x, clamp(over.x, cell.x & ~31, cell.x | 31));
        count += countOneBits(airborne_in(load_row(row_index(cell)), masks[row_index(cell)]) & near);
    }
    return 1.0 - exp(-f32(count) / 2.5);
}

@compute @workgroup_size(CHUNK_SIDE)
fn find_pools(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let tile = wet_tiles.items[group.x];
    let place = place_in(tile, group, thread);
    if !is_on_map(place) { return; }
    let top = liquid_top(place);
    let flow = surface_over(place);
    let flow_height = f32(flow.height) / f32(ONE);
    let velocity = vec2f(flow.velocity) / f32(CELL_A_TICK) * TICKS_PER_SEC;
    // What flows may be a film with no cells, or another liquid further down.
    let is_same = abs(flow_height - f32(top)) < 1.5 && flow.height > 0;
    // A lone layer of cells keeps its whole depth, or the surface would lie under its bed.
    let under = vec3i(place.x, max(top - 2, 0), place.y);
    let is_deep = top > 1 && ((masks[row_index(under)].liquid >> u32(under.x & 31)) & 1u) != 0u;
    let height = select(f32(top), max(flow_height, f32(top) - select(-0.1, 0.9, is_deep)), is_same && top > 0);
    // The core of a falling body is no pool, though there are drops all over it.
    let struck = struck_at(vec3i(place.x, select(0, top, is_same), place.y));
    let now = PoolColumn(height, select(0u, pack2x16snorm(velocity / FASTEST_CURRENT), is_same || top == 0), struck);
    let was = pools[place_index(place)];
    if was.height != now.height || was.velocity != now.velocity || was.struck != now.struck {
        pools[place_index(place)] = now;
        atomicStore(&is_stirred[index_of_tile(tile)], 1u);
    }
}

// The blur reaches into the next tile, and a shore can change while its pool does not.
@compute @workgroup_size(8, 8)
fn list_stirred_tiles(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= grid.chunks.xz) { return; }
    let tile = vec2i(thread.xy);
    var stirred = 0u;
    for (var at = 0; at < 9; at++) {
        let other = index_of_tile(tile_around(tile, at));
        stirred |= atomicLoad(&is_stirred[other]) | (listed_wet_tiles[other] & listed_columns[index_of_tile(tile)]);
    }
    if stirred != 0u { push_stirred_tiles(tile); }
}
