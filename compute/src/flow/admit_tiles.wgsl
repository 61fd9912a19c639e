// From Rust: Visit, flowing_columns, reserve_flowing_columns, flowing_strata, reserve_flowing_strata, strata_runs, reserve_strata_runs.

import package::flow::dozing::is_dozing;
import package::fixed::pair;
import package::flow::liquids::count_of;
import package::flow::strata::{RUN, RUN_GROUP, StratumState};
import package::flow::subtiles::{SUBTILE_COLUMNS, column_among};
import package::flow::tiles::{CROWDED, PENDING, RESTLESS, Tile, chunk_in, tile_at, tile_count};
import package::grid::addressing::{CHUNK_SIDE, chunk_index};
import package::grid::dirty::keep_awake;
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};
import package::random::hash;
import package::sim::tick::tick;

var<storage, read_write> flow_tiles: array<Tile>;
var<storage, read_write> flow_tile_flags: array<u32>;
var<storage, read_write> flow_state: array<StratumState>;

var<workgroup> dozing_end: atomic<u32>;
var<workgroup> strata_end: atomic<u32>;

// While there is not room for all, the tiles that go first change after this many ticks.
const TURN_TICKS = 256u;

fn capacity() -> u32 { return arrayLength(&flow_state); }

fn tile_in_turn(place: u32) -> u32 { return (place + hash(tick.index / TURN_TICKS) % tile_count()) % tile_count(); }

// How many strata a tile asks for. One that could never fit asks for none.
fn demand_of(index: u32) -> u32 {
    let flags = flow_tile_flags[index];
    let strata = min(flow_tiles[index].counted, capacity()) * count_of(flow_tiles[index].near);
    return select(0u, strata, flags != 0u && (flags & CROWDED) == 0u && !is_dozing(flags, tick.index) && strata < capacity());
}

fn list_subtiles(tile: vec2i, of_tile: Visit) {
    var visit = of_tile;
    let count = countOneBits(visit.now.w);
    let first = reserve_flowing_columns(count * SUBTILE_COLUMNS) / SUBTILE_COLUMNS;
    for (var at = 0u; at < count; at++) {
        let corner = tile * CHUNK_SIDE + column_among(visit.now.w, at * SUBTILE_COLUMNS);
        visit.corner = pair(corner.x, corner.y);
        flowing_columns.items[first + at] = visit;
    }
}

@compute @workgroup_size(SUM_THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&dozing_end, 0u);
        atomicStore(&strata_end, 0u);
    }
    workgroupBarrier();
    let own = share_of(thread, tile_count());
    var demand = 0u;
    for (var place = own.x; place < own.y; place++) {
        let index = tile_in_turn(place);
        demand = min(demand + demand_of(index), capacity());
        if is_dozing(flow_tile_flags[index], tick.index) {
            let kept = flow_tiles[index].layout_now;
            atomicMax(&dozing_end, kept.y + kept.z * count_of(kept.x));
        }
    }

    // The first record holds the number of records, and those of dozing tiles stay where they are.
    let before = rank_and_total(thread, SUM_THREADS, demand).x;
    let start = max(atomicLoad(&dozing_end), 1u);
    var first = start + before;
    for (var place = own.x; place < own.y; place++) {
        let index = tile_in_turn(place);
        let flags = flow_tile_flags[index];
        let was = flow_tiles[index].layout_now;
        if flags == 0u && was.x == 0u { continue; }
        // A world is at rest when no chunk is awake.
        keep_awake(chunk_index(chunk_in(tile_at(index), 0)));
        if is_dozing(flags, tick.index) { continue; }

        let strata = demand_of(index);
        let is_admitted = strata != 0u && first + strata <= capacity();
        let tile = flow_tiles[index];
        let now = select(vec4u(0u), vec4u(tile.near, first, tile.counted, tile.subtiles), is_admitted);
        flow_tiles[index].layout_now = now;
        if is_admitted {
            list_subtiles(tile_at(index), Visit(now, was, 0u, flags & PENDING, tile.liquids, tile.other_gases));
            atomicMax(&strata_end, first + strata);
        }
        let waits = !is_admitted && (strata != 0u || (flags & CROWDED) != 0u) && (flags & (RESTLESS | PENDING)) != 0u;
        flow_tile_flags[index] = select(0u, PENDING | (flags & CROWDED), waits);
        first = min(first + strata, capacity());
    }

    workgroupBarrier();
    if thread == 0u {
        let end = max(atomicLoad(&strata_end), atomicLoad(&dozing_end));
        let count = max(end, start) - start;
        flowing_strata.items[0] = start;
        strata_runs.items[0] = start;
        flow_state[0].level.span = end;
        _ = reserve_flowing_strata(count);
        _ = reserve_strata_runs((count + RUN * RUN_GROUP - 1u) / (RUN * RUN_GROUP) * RUN_GROUP);
    }
}
