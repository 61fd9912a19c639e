// From Rust: stirred_tiles.

import package::bits::flag;
import package::flow::phase_masks::{SOLID, cells_from, cells_of, phase_chunks, phases_at};
import package::flow::surface::clear_surface;
import package::flow::tiles::{
    CHANGED, CROWDED, Column, LONGEST_RANGE, OPEN, RESTLESS, TILE_COLUMNS, Tile, chunk_in, range_from, tile_at,
};
import package::grid::addressing::{CHUNK_SIDE, chunk_index, grid};
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};
import package::random::hash;

var<storage, read_write> flow_tiles: array<Tile>;
var<storage, read_write> flow_tile_flags: array<u32>;
var<storage, read_write> flow_columns: array<Column>;

var<workgroup> has_changed: atomic<u32>;
var<workgroup> longest: atomic<u32>;

// A tile is crowded if its columns have more gaps than this, with a falling cell for every few.
const MANY_GAPS = 6u;
const GAPS_FOR_EACH_LOOSE_CELL = 16u;

struct Contents { liquids: u32, pooled: u32, other_gases: u32, loose: u32, mixture: u32, height: i32 }

fn contents_of(tile: vec2i) -> Contents {
    var all = Contents();
    for (var y = 0; y < i32(grid.chunks.y); y++) {
        let at = chunk_index(chunk_in(tile, y));
        all = Contents(
            all.liquids | phase_chunks[at].liquids, all.pooled | phase_chunks[at].pooled,
            all.other_gases | phase_chunks[at].other_gases, all.loose + phase_chunks[at].loose,
            hash(all.mixture) + phase_chunks[at].mixture, select(all.height, (y + 1) * CHUNK_SIDE, phase_chunks[at].matter != 0u),
        );
    }
    return all;
}

// The number of its gaps, its signature, and OPEN if it is. Over `height` there is only gas.
fn read_column(column: vec2i, height: i32, salt: u32) -> vec3u {
    var gaps = 0u;
    var signature = salt;
    var solid_below = 1u;
    var y = 0;
    var is_open = true;
    loop {
        let phases = phases_at(column, y);
        let solid = cells_of(phases, SOLID);
        gaps += countOneBits(~solid & ((solid << 1u) | solid_below));
        solid_below = solid >> 31u;
        signature += hash(hash(phases.firm) + phases.dense) * (2u * u32(y) + 1u);
        let within = cells_from(y, i32(grid.size.y));
        is_open = (solid & within & ~(within >> 1u)) == 0u;
        y += CHUNK_SIDE;
        continuing { break if y >= height; }
    }
    let has_sky = y < i32(grid.size.y);
    return vec3u(gaps + select(0u, solid_below, has_sky), signature | 1u, select(0u, OPEN, is_open || has_sky));
}

@compute @workgroup_size(SUM_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&has_changed, 0u);
        atomicStore(&longest, 0u);
    }
    workgroupBarrier();

    let index = stirred_tiles.items[group.x].x;
    let tile = tile_at(index);
    let contents = contents_of(tile);
    let near = stirred_tiles.items[group.x].y | contents.pooled;
    let own = share_of(thread, TILE_COLUMNS);
    var gaps = 0u;
    var most_gaps = 0u;
    var changes = 0u;
    for (var place = own.x; place < own.y; place++) {
        let column = tile * CHUNK_SIDE + vec2i(vec2u(place % u32(CHUNK_SIDE), place / u32(CHUNK_SIDE)));
        let found = read_column(column, contents.height, hash(near) ^ contents.mixture);
        let at = index * TILE_COLUMNS + place;
        let signature = flag(near, found.y);
        let is_changed = u32(signature != flow_columns[at].signature);
        flow_columns[at].signature = signature;
        flow_columns[at].flags = flag(is_changed, CHANGED) | found.z;
        flow_columns[at].gaps = range_from(gaps, found.x);
        clear_surface(column);
        gaps += found.x;
        most_gaps = max(most_gaps, found.x);
        changes |= is_changed;
    }
    atomicOr(&has_changed, changes);
    atomicMax(&longest, most_gaps);

    let before = rank_and_total(thread, SUM_THREADS, gaps).x;
    for (var place = own.x; place < own.y; place++) { flow_columns[index * TILE_COLUMNS + place].gaps += before; }
    if thread != SUM_THREADS - 1u { return; }

    let total = before + gaps;
    flow_tiles[index].pooled = contents.pooled;
    flow_tiles[index].near = near;
    flow_tiles[index].counted = select(total, 0u, atomicLoad(&longest) > LONGEST_RANGE);
    flow_tiles[index].liquids = contents.liquids;
    flow_tiles[index].other_gases = contents.other_gases;
    let is_crowded = total > MANY_GAPS * TILE_COLUMNS && contents.loose * GAPS_FOR_EACH_LOOSE_CELL > total;
    let flags = (flow_tile_flags[index] & ~CROWDED) | flag(atomicLoad(&has_changed), RESTLESS) | select(0u, CROWDED, is_crowded);
    flow_tile_flags[index] = flag(near, flags);
}
