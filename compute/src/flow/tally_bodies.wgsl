// From Rust: LIST_GROUP_SIZE, has_item, slot_of.

import package::flow::bodies::{Bid, LONGEST_SIDE, MAY_MOVE, NO_HEAD, STICKINESS, bodies, root_of};
import package::flow::fixed::{ONE, halves, pair, signed_halves};
import package::flow::level::COARSE_VOLUME;
import package::flow::strata::{
    BUSY, DRAINS, DRAWS, FRESH, Level, MOST_DEALT, Motion, PRESSED, RUN, RUN_GROUP, Stratum, StratumState, UNREST,
    WAITS, WETTED, has, on_side, stratum_of,
};
import package::grid::row::SHADE_PLANES;

var<storage, read> strata: array<Stratum>;
var<storage, read> flow_state: array<StratumState>;
var<storage, read_write> bids: array<Bid>;

// How much sooner a stratum that DRAWS asks for its first cell.
const DRAW = ONE * 3 / 4;

// A `Body`, over the strata that one thread has seen.
struct Tally {
    surplus: i32,
    givers: u32,
    takers: u32,
    open: i32,
    extra: i32,
    surface: i32,
    highest: i32,
    lowest: i32,
    unrest: u32,
    flags: u32,
    bounds: vec4i,
}

fn bid_of(at: u32, body: u32, level: Level, motion: Motion) -> Bid {
    let base_and_cells = halves(strata[at].base_and_cells);
    let cells = base_and_cells.y;
    // It is the level that is rounded, not the depth, or a liquid would flicker on top of another.
    var want = level.base - base_and_cells.x * ONE + motion.extra;
    var least = -min(cells, MOST_DEALT);
    if has(motion.status, PRESSED) {
        // It gives up a cell only to make way for another liquid, and its bubbles are filled first.
        want = level.top - level.base - cells * ONE;
        least = max(least, -i32(want < -ONE / 2 - STICKINESS));
        want += select(0, ONE, want >= ONE / 2);
    } else if has(motion.status, DRAWS) {
        want = max(want, min(want + DRAW, (1 - cells) * ONE + ONE / 4));
    }
    let whole = sign(want) * ((abs(want) + ONE / 2 - STICKINESS) / ONE);
    // Dry ground gets no cell that it has not asked for, or a puddle's rim would grow fingers.
    let most = select(clamp(whole, 0, strata[at].room), strata[at].room, has(motion.status, WETTED));
    let range = select(vec2i(least, most), vec2i(0), has(motion.status, WAITS));
    return Bid(body, want, pair(range.x, range.y), clamp(whole, range.x, range.y), 0u, 0u);
}

fn add_stratum(tally: Tally, at: u32, body: u32) -> Tally {
    let level = flow_state[at].level;
    let motion = flow_state[at].motion;
    let bid = bid_of(at, body, level, motion);
    bids[at] = bid;
    let range = signed_halves(bid.range);
    let is_open = !has(motion.status, PRESSED);
    let has_head = !has(motion.status, FRESH);
    let cells = halves(strata[at].base_and_cells).y;
    let lowest = max(level.head + min(cells * ONE + motion.extra, 0) * i32(is_open), 0);
    let column = halves(strata[at].column);
    let may_move = select(0u, MAY_MOVE, is_open || halves(strata[at].layer_and_layers).y > 1);
    let top_level = select(0u, 1u << (strata[at].code % (1u << SHADE_PLANES)), cells > 0);
    return Tally(
        tally.surplus + bid.cells, tally.givers + u32(bid.cells > range.x), tally.takers + u32(bid.cells < range.y),
        tally.open + i32(is_open), tally.extra + select(0, motion.extra / COARSE_VOLUME, is_open),
        max(tally.surface, select(0, level.head, is_open && cells > 0)),
        max(tally.highest, select(0, level.head, has_head)), max(tally.lowest, select(0, NO_HEAD - lowest, has_head)),
        max(tally.unrest, motion.status & UNREST), tally.flags | (motion.status & (BUSY | DRAINS | WETTED)) | top_level | may_move,
        max(tally.bounds, vec4i(column, LONGEST_SIDE - column)),
    );
}

fn add_to_body(body: u32, tally: Tally) {
    atomicAdd(&bodies[body].surplus, tally.surplus);
    atomicAdd(&bodies[body].givers, tally.givers);
    atomicAdd(&bodies[body].takers, tally.takers);
    atomicAdd(&bodies[body].open, tally.open);
    atomicAdd(&bodies[body].extra, tally.extra);
    // A load is cheaper than an atomic that many threads want, and these seldom rise.
    if tally.surface > atomicLoad(&bodies[body].surface) { atomicMax(&bodies[body].surface, tally.surface); }
    if tally.highest > atomicLoad(&bodies[body].highest) { atomicMax(&bodies[body].highest, tally.highest); }
    if tally.lowest > atomicLoad(&bodies[body].lowest) { atomicMax(&bodies[body].lowest, tally.lowest); }
    if tally.unrest > atomicLoad(&bodies[body].unrest) { atomicMax(&bodies[body].unrest, tally.unrest); }
    for (var at = 0u; at < 4u; at++) {
        let bound = on_side(tally.bounds, at);
        if bound > atomicLoad(&bodies[body].bounds[at]) { atomicMax(&bodies[body].bounds[at], bound); }
    }
    if (tally.flags & ~atomicLoad(&bodies[body].flags)) != 0u { atomicOr(&bodies[body].flags, tally.flags); }
}

// A thread takes RUN strata, a workgroup's width apart, which are mostly of one body.
@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let slot = slot_of(thread);
    var at = stratum_of(slot / RUN_GROUP * RUN_GROUP * RUN + slot % RUN_GROUP);
    // The first record holds the number of records.
    let end = min(at + RUN * RUN_GROUP, flow_state[0].level.span);
    if !has_item(thread) || at >= end { return; }
    var next = root_of(at);
    loop {
        let body = next;
        var tally = Tally();
        loop {
            tally = add_stratum(tally, at, body);
            at += RUN_GROUP;
            next = root_of(min(at, end - 1u));
            continuing { break if at >= end || next != body; }
        }
        add_to_body(body, tally);
        continuing { break if at >= end; }
    }
}
