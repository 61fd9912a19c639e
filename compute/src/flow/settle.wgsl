// From Rust: LIST_GROUP_SIZE, has_item, slot_of.

import package::bits::highest_bit;
import package::flow::bodies::{Bid, LONGEST_SIDE, MAY_MOVE, NO_HEAD, bin_of, bodies, nodes};
import package::flow::fixed::{ONE, fraction_of, halves};
import package::flow::level::{COARSE_VOLUME, velocity_of};
import package::flow::strata::{
    BUSY, DEEP, DRAINS, FRESH, INERTIA, MAIN, PRESSED, REST_TICKS, SUBSTEPS, Stratum, StratumState, UNREST, WETTED,
    has, stratum_of,
};
import package::flow::surface::{Surface, raise_surface};
import package::flow::tiles::{CALLED, RESTLESS, tile_index, tile_of};
import package::grid::addressing::grid;
import package::grid::row::{SHADE_PLANES, class_of};

var<storage, read_write> strata: array<Stratum>;
var<storage, read_write> bids: array<Bid>;
var<storage, read_write> flow_state: array<StratumState>;
var<storage, read_write> flow_tile_flags: array<atomic<u32>>;

// A body whose heads differ by less is level.
const LEVEL = ONE / 4;
// A body with no liquid rests this many times sooner.
const DRY_HASTE = 8u;
// Smooth depth that has no cells fades over this many ticks, since a trickle may be cut off from them for
// a few. On dry ground it goes at once.
const FORGETTING_TICKS = 32;
// Further than a front runs in two ticks.
const CALL_REACH = 2 * SUBSTEPS;

fn weight_in(key: u32) -> i32 { return i32(key % 16u); }

// By how many cells a stratum gives way. In the bin of the cut, those with lower keys go first.
fn concession(at: u32, bid: Bid) -> i32 {
    let bin = bin_of(bid.key, bid.body);
    let cut = atomicLoad(&bodies[bid.body].cut);
    var left = i32(atomicLoad(&bodies[bid.body].left));
    var other = 0u;
    if bin == cut && bid.key != 0u { other = atomicLoad(&nodes[bin].latest); }
    while other != 0u {
        let key = bids[other].key;
        left -= select(0, weight_in(key), key < bid.key || (key == bid.key && other < at));
        other = bids[other].earlier;
    }
    return select(weight_in(bid.key) * i32(bin < cut), clamp(left, 0, weight_in(bid.key)), bin == cut);
}

// The shallow-water equations leave out motion up and down, so a deep tank would slosh too fast. This
// gives a body's longest wave its true period, through tanh(x) / x, which is about (2 + x) / (2 + x + x²).
fn inertia_of(at: u32, body: u32, lowest: i32) -> u32 {
    let along_x = atomicLoad(&bodies[body].bounds[0]) + atomicLoad(&bodies[body].bounds[2]);
    let along_z = atomicLoad(&bodies[body].bounds[1]) + atomicLoad(&bodies[body].bounds[3]);
    let length = max(along_x, along_z) - LONGEST_SIDE + 1;
    let base_and_cells = halves(strata[at].base_and_cells);
    let depth = min(base_and_cells.y, 2 * length);
    // In 256ths.
    let x = fraction_of(depth, 2 * length) * 201 / (32 * 256);
    let share = fraction_of(512 + x, 512 + x + x * x / 256) / 256;
    let felt = min(share * max(depth, DEEP) / DEEP, 256);
    // A flood with a front is no standing wave.
    return select(0u, u32(256 - felt), lowest / ONE > base_and_cells.x + base_and_cells.y / 4);
}

fn raise_flag(tile: vec2i, tile_flag: u32) {
    let index = tile_index(clamp(tile, vec2i(0), vec2i(grid.chunks.xz) - 1));
    if (atomicLoad(&flow_tile_flags[index]) & tile_flag) == 0u { atomicOr(&flow_tile_flags[index], tile_flag); }
}

// Keeps a column's tile flowing, and with `reach` those that it is near.
fn call_tiles(column: vec2i, reach: i32) {
    let own = tile_of(column);
    let beside = tile_of(column - reach) + tile_of(column + reach) - own;
    raise_flag(own, RESTLESS);
    if beside.x != own.x { raise_flag(vec2i(beside.x, own.y), CALLED); }
    if beside.y != own.y { raise_flag(vec2i(own.x, beside.y), CALLED); }
    if all(beside != own) { raise_flag(beside, CALLED); }
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    let bid = bids[at];
    let body = bid.body;
    let unrest = atomicLoad(&bodies[body].unrest);
    let surface = atomicLoad(&bodies[body].surface);
    let flags = atomicLoad(&bodies[body].flags);
    var status = flow_state[at].motion.status;
    var extra = flow_state[at].motion.extra;

    var dealt = 0;
    if unrest != 0u {
        dealt = bid.cells - concession(at, bid) * sign(atomicLoad(&bodies[body].surplus));
        // The cells are the truth. But making good a shortfall that rounding explains would be a pump.
        let mean = atomicLoad(&bodies[body].extra) / max(atomicLoad(&bodies[body].open), 1) * COARSE_VOLUME;
        let unfounded = clamp(mean, 0, ONE);
        let correction = mean - clamp(mean, -ONE, ONE) + select(unfounded, unfounded / FORGETTING_TICKS, has(flags, WETTED));
        extra -= dealt * ONE + select(correction, 0, has(status, PRESSED));

        let lowest = NO_HEAD - atomicLoad(&bodies[body].lowest);
        let spread = atomicLoad(&bodies[body].highest) - lowest;
        let is_still = (spread < LEVEL && !has(flags, DRAINS)) || !has(flags, BUSY) || !has(flags, MAY_MOVE);
        let left = unrest - min(unrest, select(DRY_HASTE, 1u, has(flags, WETTED)));
        status = ((status % INERTIA) & ~UNREST) | select(REST_TICKS, left, is_still) | (inertia_of(at, body, lowest) * INERTIA);
    }
    if (status & (FRESH | MAIN)) == (FRESH | MAIN) && surface != 0 {
        extra += (surface - flow_state[at].level.head) / halves(strata[at].vacancy_and_stiffness).y;
    }

    flow_state[at].motion.extra = extra;
    flow_state[at].motion.status = status;
    flow_state[at].motion.feed = select(0, surface, has(status, WETTED));
    bids[at].cells = dealt;
    // A dry stratum's first cell has the highest level that its body has on top.
    if dealt > 0 && halves(strata[at].base_and_cells).y == 0 && flags % 16u != 0u {
        strata[at].code = (class_of(strata[at].code) << SHADE_PLANES) | highest_bit(flags % 16u);
    }
    if has(status, UNREST) && halves(strata[at].base_and_cells).y + dealt > 0 {
        raise_surface(halves(strata[at].column), Surface(flow_state[at].level.top, velocity_of(flow_state[at].motion.speeds)));
    }
    // What has only just changed may be next to a sleeping lake.
    if has(status, UNREST) {
        call_tiles(halves(strata[at].column), select(0, CALL_REACH, has(flags, WETTED) || unrest == REST_TICKS));
    }
}
