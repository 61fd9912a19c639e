// From Rust: Admitted, Visit, flowing_columns, reserve_flowing_columns, flowing_strata, reserve_flowing_strata.

import package::fixed::pair;
import package::flow::dozing::is_dozing;
import package::flow::liquids::count_of;
import package::flow::room::{MOST_STRATA, Request, after_needing, room_in};
import package::flow::strata::{RUN, RUN_GROUP, STEP_TICKS, StratumState, has};
import package::flow::subtiles::{SUBTILE_COLUMNS, column_among};
import package::flow::tiles::{CALLED, CROWDED, PASSED_OVER, PENDING, RESTLESS, STIRRED, Tile};
import package::grid::addressing::{CHUNK_SIDE, chunk_index};
import package::grid::dirty::keep_awake;
import package::grid::tiles::{chunk_in, has_tile, tile_at, tile_count, tile_index};
import package::prefix_sum::{SUM_THREADS, rank_and_total, share_of};
import package::random::hash;
import package::sim::tick::tick;

var<storage, read_write> flow_tiles: array<Tile>;
var<storage, read_write> flow_tile_flags: array<u32>;
var<storage, read_write> flow_state: array<StratumState>;
var<storage, read_write> flow_room: Request;

var<workgroup> total_demand: atomic<u32>;
var<workgroup> dozing_end: atomic<u32>;
var<workgroup> strata_end: atomic<u32>;

// While there is not room for all, the tiles that go first change after this many ticks.
const TURN_TICKS = 256u;

fn tile_in_turn(place: u32) -> u32 { return (place + hash(tick.index / TURN_TICKS) % tile_count()) % tile_count(); }

fn strata_of(index: u32) -> u32 { return min(flow_tiles[index].counted, MOST_STRATA) * count_of(flow_tiles[index].near); }

// How many strata a tile asks for. One that could never fit asks for none.
fn demand_of(index: u32) -> u32 {
    let flags = flow_tile_flags[index];
    let strata = strata_of(index);
    return select(0u, strata, flags != 0u && !has(flags, CROWDED | PASSED_OVER) && !is_dozing(flags, tick.index) && strata < MOST_STRATA);
}

fn demand_in(places: vec2u) -> u32 {
    var demand = 0u;
    for (var place = places.x; place < places.y; place++) { demand = min(demand + demand_of(tile_in_turn(place)), MOST_STRATA); }
    return demand;
}

// Who gets room first when there is too little: a tile that is flowing, then one that it calls, and then one that starts.
const GOES_ON = 0u;
const ANSWERS = 1u;
const STARTS = 2u;

fn is_flowing(index: u32) -> bool { return flow_tiles[index].layout_now.x != 0u; }

fn precedence_of(index: u32) -> u32 {
    if tick.index % TURN_TICKS < u32(STEP_TICKS) { return STARTS; }
    return select(select(STARTS, ANSWERS, has(flow_tile_flags[index], CALLED)), GOES_ON, is_flowing(index));
}

// The strata of some tiles, and all their flags.
struct Vicinity { strata: u32, flags: u32 }

fn merged(a: Vicinity, b: Vicinity, c: Vicinity) -> Vicinity { return Vicinity(a.strata + b.strata + c.strata, a.flags | b.flags | c.flags); }

fn alone(tile: vec2i) -> Vicinity {
    if !has_tile(tile) { return Vicinity(); }
    return Vicinity(strata_of(tile_index(tile)), flow_tile_flags[tile_index(tile)]);
}

fn along_x(tile: vec2i) -> Vicinity { return merged(alone(tile - vec2i(1, 0)), alone(tile), alone(tile + vec2i(1, 0))); }

// A tile and the eight around it. A loop would pass lavapipe's budget of turns in a wide world.
fn around(tile: vec2i) -> Vicinity { return merged(along_x(tile - vec2i(0, 1)), along_x(tile), along_x(tile + vec2i(0, 1))); }

// A tile that is passed over is a wall to its neighbours. So one that starts keeps room for those that it may call,
// and one that cannot answer starts later: if room is on its way, or if cells change beside it and they could all fit.
fn ration(room: u32) {
    var left = room;
    for (var nth = 0u; nth < (STARTS + 1u) * tile_count(); nth++) {
        let index = tile_in_turn(nth);
        let precedence = precedence_of(index);
        if precedence != nth / tile_count() || demand_of(index) == 0u { continue; }
        let near = around(tile_at(index));
        let needed = select(demand_of(index), max(min(near.strata, room), demand_of(index)), precedence == STARTS && !is_flowing(index));
        let retries = flow_room.wait != 0u || (has(near.flags, STIRRED) && near.strata <= room);
        if needed <= left { left -= needed; } else { flow_tile_flags[index] |= PASSED_OVER | select(0u, PENDING, retries); }
    }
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
        atomicStore(&total_demand, 0u);
        atomicStore(&dozing_end, 0u);
        atomicStore(&strata_end, 0u);
    }
    workgroupBarrier();
    let own = share_of(thread, tile_count());
    atomicAdd(&total_demand, demand_in(own));
    for (var place = own.x; place < own.y; place++) {
        let index = tile_in_turn(place);
        if is_dozing(flow_tile_flags[index], tick.index) {
            let kept = flow_tiles[index].layout_now;
            atomicMax(&dozing_end, kept.y + kept.z * count_of(kept.x));
        }
    }
    workgroupBarrier();

    // The first record holds the number of records, and those of dozing tiles stay where they are.
    let start = max(atomicLoad(&dozing_end), 1u);
    if thread == 0u {
        let needs = start + atomicLoad(&total_demand);
        flow_room = after_needing(flow_room, needs);
        if needs > room_in(flow_room) { ration(room_in(flow_room) - start); }
        if flow_room.wait != 0u { keep_awake(0u); }
    }
    storageBarrier();
    var first = start + rank_and_total(thread, SUM_THREADS, demand_in(own)).x;
    for (var place = own.x; place < own.y; place++) {
        let index = tile_in_turn(place);
        let flags = flow_tile_flags[index];
        let was = flow_tiles[index].layout_now;
        if flags == 0u && was.x == 0u { continue; }
        // A world is at rest when no chunk is awake.
        keep_awake(chunk_index(chunk_in(tile_at(index), 0)));
        if is_dozing(flags, tick.index) { continue; }

        let strata = demand_of(index);
        let is_admitted = strata != 0u;
        let tile = flow_tiles[index];
        let now = select(vec4u(0u), vec4u(tile.near, first, tile.counted, tile.subtiles), is_admitted);
        flow_tiles[index].layout_now = now;
        if is_admitted {
            list_subtiles(tile_at(index), Visit(now, was, 0u, flags & PENDING, tile.liquids, tile.other_gases));
            atomicMax(&strata_end, first + strata);
        }
        let waits = has(flags, CROWDED | PASSED_OVER) && has(flags, RESTLESS | PENDING);
        flow_tile_flags[index] = select(0u, PENDING | (flags & CROWDED), waits);
        first += strata;
    }

    workgroupBarrier();
    if thread == 0u {
        let end = max(atomicLoad(&strata_end), atomicLoad(&dozing_end));
        let count = max(end, start) - start;
        // Dozing tiles keep their records, so there must be room for the others' after them.
        let may_doze = u32(end <= room_in(flow_room) / 2u);
        let runs = array((count + RUN * RUN_GROUP - 1u) / (RUN * RUN_GROUP), 1u, 1u);
        flowing_strata.items[0] = Admitted(start, tick.index / u32(STEP_TICKS), may_doze, runs);
        flow_state[0].level.span = end;
        _ = reserve_flowing_strata(count);
    }
}
