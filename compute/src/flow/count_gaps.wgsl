// From Rust: stirred_tiles.

import package::bits::flag;
import package::flow::liquids::{count_of, set_of};
import package::flow::phase_masks::{SOLID, Summary, cells_of, make_solid, phases_at, summary_of};
import package::flow::pumps::{flow_pumps, is_false_floor, unpack_pumping};
import package::flow::subtiles::{SUBTILE_COLUMNS, column_among, subtile_of, subtiles_near};
import package::flow::surface::clear_surface;
import package::flow::tiles::{
    CHANGED, COLUMN_FLAGS, CROWDED, Column, LONGEST_RANGE, OPEN, RESTLESS, STIRRED, TILE_COLUMNS, Tile,
    place_in_tile, range_from,
};
import package::grid::addressing::{CHUNK_SIDE, chunk_index, grid};
import package::grid::tiles::{chunk_in, tile_at};
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};
import package::random::hash;

var<storage, read_write> flow_tiles: array<Tile>;
var<storage, read_write> flow_tile_flags: array<u32>;
var<storage, read_write> flow_columns: array<Column>;

var<workgroup> has_changed: atomic<u32>;
var<workgroup> pumped: atomic<u32>;
var<workgroup> longest: atomic<u32>;

// A tile is crowded if it is porous, with a falling cell for every few gaps. It is porous if a column has more
// corners than this, times its liquids, of which a lone one counts twice.
const MANY_PORES = 8u;
const GAPS_FOR_EACH_LOOSE_CELL = 16u;
// Or if it has this many chunks of foam, in which a stack ends at random and has no depth to go by.
const MUCH_FOAM = 2u;
// That is mostly liquid or powder, and full of bubbles.
const FOAM_MATTER = TILE_COLUMNS * u32(CHUNK_SIDE) * 5u / 8u;
const FOAM_BUBBLES = TILE_COLUMNS * 3u / 2u;

// The `Summary` of a whole tile, whose `matter` is the height over which there is only gas, and its chunks of foam.
struct Contents { all: Summary, foam: u32 }

fn contents_of(tile: vec2i) -> Contents {
    var foam = 0u;
    var all = Summary();
    var y = 0;
    loop {
        let chunk = summary_of(chunk_index(chunk_in(tile, y)));
        y++;
        all = Summary(
            all.liquids | chunk.liquids, all.pooled | chunk.pooled, all.pools | chunk.pools, all.other_gases | chunk.other_gases,
            all.loose + chunk.loose, hash(all.mixture) + chunk.mixture, select(all.matter, u32(y * CHUNK_SIDE), chunk.matter != 0u),
            all.corners + chunk.corners,
        );
        foam += u32(chunk.liquids != 0u && chunk.matter > FOAM_MATTER && chunk.loose > FOAM_BUBBLES);
        continuing { break if y >= i32(grid.chunks.y); }
    }
    return Contents(all, foam);
}

// The number of its gaps, its signature, and OPEN if it is. Over `height` there is only gas.
fn read_column(column: vec2i, height: i32, salt: u32) -> vec3u {
    var gaps = 0u;
    var signature = salt;
    // 1 while a gap has begun and has not met its roof.
    var is_open = 0u;
    var y = 0;
    loop {
        let phases = phases_at(column, y);
        let solid = cells_of(phases, SOLID);
        // A sum carries from any fluid cell up to the solid over it.
        let fluid = ~phases.firm | (is_open & ~solid);
        let carried = ~solid + fluid;
        gaps += countOneBits((carried | is_open) & solid);
        is_open = u32(carried < fluid);
        signature += hash(hash(phases.firm) + phases.dense) * (2u * u32(y) + 1u);
        y += CHUNK_SIDE;
        continuing { break if y >= height; }
    }
    is_open |= u32(y < i32(grid.size.y));
    return vec3u(gaps + is_open, signature & ~COLUMN_FLAGS, is_open * OPEN);
}

@compute @workgroup_size(SUM_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&has_changed, 0u);
        atomicStore(&longest, 0u);
        atomicStore(&pumped, 0u);
    }
    workgroupBarrier();

    let stirred = stirred_tiles.items[group.x];
    let index = stirred.x;
    let corner = tile_at(index) * CHUNK_SIDE;
    let found_in_tile = contents_of(tile_at(index));
    let contents = found_in_tile.all;
    let near = stirred.y | contents.pooled;
    let subtiles = flag(near, stirred.z | subtiles_near(contents.pools, vec2i(0)));
    let was_pumped = flow_tiles[index].pumped != 0u;
    let columns = countOneBits(subtiles) * SUBTILE_COLUMNS;
    let own = share_of(thread, columns);
    var gaps = 0u;
    var most_gaps = 0u;
    var changes = 0u;
    for (var place = own.x; place < own.y; place++) {
        let column = corner + column_among(subtiles, place);
        let at = index * TILE_COLUMNS + place_in_tile(column);
        let pumping = atomicLoad(&flow_pumps[at]);
        let pump = unpack_pumping(pumping);
        if pumping != 0u {
            atomicStore(&flow_pumps[at], 0u);
            atomicOr(&pumped, set_of(pump.rank));
            if is_false_floor(pump) { make_solid(column, pump.y); }
        }
        let found = read_column(column, max(i32(contents.matter), pump.y + 1), hash(near) ^ contents.mixture);
        // A pump wakes its column as it starts. After that, only the cells that it makes do.
        let is_new = (stirred.w & subtile_of(column)) == 0u || (pumping != 0u && !was_pumped);
        let is_changed = u32(is_new || found.y != (flow_columns[at].signature & ~COLUMN_FLAGS));
        flow_columns[at].signature = found.y | flag(is_changed, CHANGED) | found.z;
        flow_columns[at].gaps = range_from(gaps, found.x);
        flow_columns[at].pumping = pumping;
        gaps += found.x;
        most_gaps = max(most_gaps, found.x);
        changes |= is_changed;
    }
    for (var place = thread; place < TILE_COLUMNS; place += SUM_THREADS) { clear_surface(index * TILE_COLUMNS + place); }
    atomicOr(&has_changed, changes);
    atomicMax(&longest, most_gaps);

    let before = rank_and_total(thread, SUM_THREADS, gaps).x;
    for (var place = own.x; place < own.y; place++) {
        flow_columns[index * TILE_COLUMNS + place_in_tile(column_among(subtiles, place))].gaps += before;
    }
    if thread != SUM_THREADS - 1u { return; }

    let total = before + gaps;
    flow_tiles[index].pooled = contents.pooled | atomicLoad(&pumped);
    flow_tiles[index].pumped = atomicLoad(&pumped);
    flow_tiles[index].near = near;
    flow_tiles[index].pools = contents.pools;
    flow_tiles[index].subtiles = subtiles;
    flow_tiles[index].counted = select(total, 0u, atomicLoad(&longest) > LONGEST_RANGE);
    flow_tiles[index].liquids = contents.liquids;
    flow_tiles[index].other_gases = contents.other_gases;
    let is_porous = contents.corners * max(count_of(near), 2u) > MANY_PORES * TILE_COLUMNS;
    let is_crowded = (is_porous && contents.loose * GAPS_FOR_EACH_LOOSE_CELL > total) || found_in_tile.foam >= MUCH_FOAM;
    let flags = (flow_tile_flags[index] & ~CROWDED) | flag(atomicLoad(&has_changed), RESTLESS | STIRRED) | select(0u, CROWDED, is_crowded);
    flow_tile_flags[index] = flag(near, flags);
}
