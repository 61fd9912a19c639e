// From Rust: slot_of, stratum_of, work.

import package::flow::bodies::{
    Bid, Body, LONGEST_SIDE, MAY_MOVE, NO_HEAD, SQUEEZED, STICKINESS, SWIFT, Totals, pack_bid, unrest_flag,
};
import package::flow::dozing::is_swift;
import package::fixed::{ONE, halves, pair, signed_halves};
import package::flow::level::COARSE_VOLUME;
import package::flow::records::{StoredRecord, unpack_level, unpack_motion, unpack_stratum};
import package::flow::strata::{
    BUSY, DRAINS, DRAWS, ENCLOSED, FALSE_FLOOR, FRESH, Level, MOST_DEALT, Motion, PRESSED, RIDES, RUN, RUN_GROUP, SUPPLY,
    Stratum, WAITS, WETTED, has, on_side,
};
import package::union_find::root_of;
import package::grid::row::SHADE_PLANES;
import package::octet::StoredOctet;
import package::random::hash;

var<storage, read> strata: array<StoredRecord>;
var<storage, read> flow_state: array<StoredRecord>;
var<storage, read_write> bids: array<StoredOctet>;
var<storage, read_write> bodies: array<Totals>;

// How much sooner a stratum that DRAWS asks for its first cell.
const DRAW = ONE * 3 / 4;

fn bid_of(stratum: Stratum, body: u32, level: Level, motion: Motion) -> Bid {
    let base_and_cells = halves(stratum.base_and_cells);
    let cells = base_and_cells.y;
    // It is the level that is rounded, not the depth, or a liquid would flicker on top of another.
    // But it must not make up for what the one under it has just lost through a hole.
    var want = select(level.base - base_and_cells.x * ONE, 0, has(stratum.density_and_traits, FALSE_FLOOR)) + motion.extra;
    var least = -min(cells, MOST_DEALT);
    if has(motion.status, PRESSED) {
        // It gives up a cell only to make way for another liquid, and its bubbles are filled first.
        want = level.top - level.base - cells * ONE;
        let makes_way = want < -ONE / 2 - STICKINESS;
        least = max(least, -i32(makes_way));
        // Then it insists, since the other liquid cannot come until it has gone.
        want += select(select(0, ONE, want >= ONE / 2), -2 * ONE, makes_way);
    } else if has(motion.status, DRAWS) {
        want = max(want, min(want + DRAW, (1 - cells) * ONE + ONE / 4));
    }
    let whole = sign(want) * ((abs(want) + ONE / 2 - STICKINESS) / ONE);
    // Dry ground gets no cell that it has not asked for, or a puddle's rim would grow fingers.
    // Nor does one that has made way, or it would take the place back before the other liquid came.
    let takes_any = has(motion.status, WETTED) && (!has(motion.status, PRESSED) || want >= ONE / 2 - STICKINESS);
    let most = select(clamp(whole, 0, stratum.gain), stratum.gain, takes_any);
    let range = select(vec2i(least, most), vec2i(0), has(motion.status, WAITS));
    let random = hash(stratum.column ^ hash(stratum.base_and_cells));
    let attachment = select(cells, ~cells, has(motion.status, ENCLOSED));
    return Bid(body, want, pair(range.x, range.y), clamp(whole, range.x, range.y), 0u, 0u, random, attachment);
}

fn add_stratum(tally: Body, at: u32, body: u32) -> Body {
    let stratum = unpack_stratum(strata[at]);
    let level = unpack_level(flow_state[at][0]);
    let motion = unpack_motion(flow_state[at][1]);
    let bid = bid_of(stratum, body, level, motion);
    bids[at] = pack_bid(bid);
    let range = signed_halves(bid.range);
    let is_open = !has(motion.status, PRESSED);
    // A film under a roof never comes level with what has risen from it.
    let is_roof_film = has(stratum.density_and_traits, RIDES) && level.top - level.base < ONE;
    let has_head = !has(motion.status, FRESH) && !is_roof_film;
    let cells = halves(stratum.base_and_cells).y;
    let lowest = max(level.head + min(cells * ONE + motion.extra, 0) * i32(is_open), 0);
    let column = halves(stratum.column);
    let is_layered = halves(stratum.layer_and_layers).y > 1;
    let supply = stratum.density_and_traits / SUPPLY;
    let flags = select(0u, MAY_MOVE, is_open || is_layered) | select(0u, SQUEEZED, !is_open && is_layered)
        | select(0u, SWIFT, is_swift(motion.speeds, cells) || supply != 0u || has(stratum.density_and_traits, FALSE_FLOOR));
    // Smooth depth that has run ahead of its cells from under a roof is not unfounded.
    let extra = select(select(0, level.top - level.base - cells * ONE, is_layered), motion.extra, is_open);
    let top_level = select(0u, 1u << (stratum.code % (1u << SHADE_PLANES)), cells > 0);
    return Body(
        tally.surplus + bid.cells, tally.givers + u32(bid.cells > range.x), tally.takers + u32(bid.cells < range.y),
        tally.flags | (motion.status & (BUSY | DRAINS | WETTED)) | top_level | flags | unrest_flag(motion.status),
        0u, 0u, tally.left + supply,
        max(tally.surface, select(0, level.head, is_open && cells > 0)),
        tally.open + i32(is_open), tally.extra + extra / COARSE_VOLUME,
        max(tally.highest, select(0, level.head, has_head)), max(tally.lowest, select(0, NO_HEAD - lowest, has_head)),
        max(tally.bounds, vec4i(column, LONGEST_SIDE - column)),
    );
}

fn add_to_body(body: u32, tally: Body) {
    atomicAdd(&bodies[body].surplus, tally.surplus);
    atomicAdd(&bodies[body].givers, tally.givers);
    atomicAdd(&bodies[body].takers, tally.takers);
    atomicAdd(&bodies[body].open, tally.open);
    atomicAdd(&bodies[body].extra, tally.extra);
    if tally.left != 0u { atomicAdd(&bodies[body].left, tally.left); }
    // A load is cheaper than an atomic that many threads want, and these seldom rise.
    if tally.surface > atomicLoad(&bodies[body].surface) { atomicMax(&bodies[body].surface, tally.surface); }
    if tally.highest > atomicLoad(&bodies[body].highest) { atomicMax(&bodies[body].highest, tally.highest); }
    if tally.lowest > atomicLoad(&bodies[body].lowest) { atomicMax(&bodies[body].lowest, tally.lowest); }
    for (var at = 0u; at < 4u; at++) {
        let bound = on_side(tally.bounds, at);
        if bound > atomicLoad(&bodies[body].bounds[at]) { atomicMax(&bodies[body].bounds[at], bound); }
    }
    if (tally.flags & ~atomicLoad(&bodies[body].flags)) != 0u { atomicOr(&bodies[body].flags, tally.flags); }
}

// A thread takes RUN strata, a workgroup's width apart, which are mostly of one body.
@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let slot = slot_of(thread);
    var at = stratum_of(slot / RUN_GROUP * RUN_GROUP * RUN + slot % RUN_GROUP);
    let end = min(at + RUN * RUN_GROUP, stratum_of(work.count));
    if at >= end { return; }
    var next = root_of(at);
    loop {
        let body = next;
        var tally = Body();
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
