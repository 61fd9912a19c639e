// From Rust: LIST_GROUP_SIZE, has_item, slot_of, stratum_of, work.

import package::bits::highest_bit;
import package::fixed::{ONE, fraction_of, halves, signed_halves};
import package::flow::bodies::{
    Bid, Body, LONGEST_SIDE, MAY_MOVE, NO_HEAD, SPILLS, SQUEEZED, SWIFT, bin_of, spread_of, unpack_bid, unpack_body, unrest_of,
};
import package::flow::dozing::{DOZE_STEPS, WIDE, after_dozing, is_calm};
import package::flow::level::{COARSE_SPEED, COARSE_VOLUME, SHALLOW, fall_steps_after};
import package::flow::records::{StoredRecord, pack_motion, pack_stratum, unpack_level, unpack_motion, unpack_stratum};
import package::flow::strata::{
    BUSY, DEEP, DRAINS, FALL_STEPS, FRESH, FUNDED, INERTIA, LIP, Level, MAIN, PRESSED, REST_STEPS, RIDES, STEP_TICKS, SUBSTEPS,
    Stratum, UNREST, WETTED, has,
};
import package::flow::subtiles::subtile_of;
import package::flow::surface::{Surface, raise_surface};
import package::flow::tiles::{CALLED, CALM, LIVELY, RESTLESS, WET_SUBTILES};
import package::grid::addressing::grid;
import package::grid::row::{SHADE_PLANES, class_of};
import package::grid::tiles::{tile_index, tile_of};
import package::octet::StoredOctet;
import package::union_find::nodes;

var<storage, read> bids: array<StoredOctet>;
var<storage, read> bodies: array<StoredRecord>;
var<storage, read_write> strata: array<StoredRecord>;
var<storage, read_write> flow_state: array<StoredRecord>;
var<storage, read_write> flow_tile_flags: array<atomic<u32>>;

// A body whose heads differ by less is level.
const LEVEL = ONE / 4;
// Layers under a roof can creep for ever with no cell to show for it. So they rest even if they are not level, this many times later.
const SQUEEZED_PATIENCE = 16u;
// A body with no liquid rests this many times sooner.
const DRY_HASTE = 8u;
// Smooth depth that has no cells fades over this many steps, since a trickle may be cut off from them for
// a few. On dry ground it goes at once.
const FORGETTING_STEPS = 16;
// As far as a front can run in a step.
const CALL_REACH = STEP_TICKS * SUBSTEPS;

fn weight_in(key: u32) -> i32 { return i32(key % 16u); }

// By how many cells a stratum gives way. In the bin of the cut, those with lower keys go first.
fn concession(at: u32, bid: Bid, body: Body) -> i32 {
    let bin = bin_of(bid.key, body);
    var left = i32(body.left);
    var next = 0u;
    if bin == body.cut && bid.key != 0u { next = atomicLoad(&nodes[bin].latest); }
    while next != 0u {
        let other = unpack_bid(bids[next]);
        left -= select(0, weight_in(other.key), other.key < bid.key || (other.key == bid.key && next < at));
        next = other.earlier;
    }
    return select(weight_in(bid.key) * i32(bin < body.cut), clamp(left, 0, weight_in(bid.key)), bin == body.cut);
}

fn extent_of(body: Body) -> vec2i { return body.bounds.xy + body.bounds.zw - LONGEST_SIDE + 1; }

// The shallow-water equations leave out motion up and down, so a deep tank would slosh too fast. This
// gives a body's longest wave its true period, through tanh(x) / x, which is about (2 + x) / (2 + x + x²).
fn inertia_of(base_and_cells: vec2i, body: Body) -> u32 {
    let length = max(extent_of(body).x, extent_of(body).y);
    let depth = min(base_and_cells.y, 2 * length);
    // In 256ths.
    let x = fraction_of(depth, 2 * length) * 201 / (32 * 256);
    let share = fraction_of(512 + x, 512 + x + x * x / 256) / 256;
    let felt = min(share * max(depth, DEEP) / DEEP, 256);
    // A flood with a front is no standing wave.
    return select(0u, u32(min(257 - felt, 255)) / 2u, (NO_HEAD - body.lowest) / ONE > base_and_cells.x + base_and_cells.y / 4);
}

fn raise_flags(tile: vec2i, flags: u32) {
    let index = tile_index(clamp(tile, vec2i(0), vec2i(grid.chunks.xz) - 1));
    if (flags & ~atomicLoad(&flow_tile_flags[index])) != 0u { atomicOr(&flow_tile_flags[index], flags); }
}

// Keeps a column's tile flowing, and with `reach` those that it is near. `flags` are for each of the two.
fn call_tiles(column: vec2i, reach: i32, flags: vec2u) {
    let own = tile_of(column);
    let beside = tile_of(column - reach) + tile_of(column + reach) - own;
    raise_flags(own, RESTLESS | flags.x);
    if beside.x != own.x { raise_flags(vec2i(beside.x, own.y), CALLED | flags.y); }
    if beside.y != own.y { raise_flags(vec2i(own.x, beside.y), CALLED | flags.y); }
    if all(beside != own) { raise_flags(beside, CALLED | flags.y); }
}

fn may_doze(body: Body) -> bool { return is_calm(body) && body.open >= WIDE && work.items[0].may_doze != 0u; }

// On the other steps, the part of a dozing body that lies in a lively tile flows alone.
fn are_bodies_whole() -> bool { return work.items[0].step % DOZE_STEPS == 0u; }

// The cells are the truth. But making good a shortfall that rounding explains would be a pump.
fn unfounded_depth(level: Level, body: Body) -> i32 {
    let mean = body.extra / max(body.open, 1) * COARSE_VOLUME;
    // One that is a whole cell short would have a liquid on top of it refuse every cell.
    let shortfall = select(ONE, ONE / 4, has(body.flags, SQUEEZED));
    // A choked lip loses more depth than `spill` gives back. Making that good is no pump, since it leaves again with cells.
    let excess = clamp(mean, select(0, -shortfall, has(body.flags, SPILLS)), ONE);
    // A part's excess may be the rest's shortfall. To forget it would be a drain that never ends.
    let forgotten = select(0, excess * i32(DOZE_STEPS) / FORGETTING_STEPS, are_bodies_whole());
    let unfounded = mean - clamp(mean, -shortfall, ONE) + select(excess, forgotten, has(body.flags, WETTED));
    // A film on a ledge under another liquid would be a spring, if it were made good.
    return select(unfounded, max(unfounded, 0), has(body.flags, SQUEEZED) && level.top - level.base < SHALLOW);
}

// A layer that is trapped under a roof has no open surface to forget it at. Its few cells would roam through that depth for ever.
fn trapped_depth(stratum: Stratum, level: Level, body: Body) -> i32 {
    let is_trapped = body.open == 0 && !has(body.flags, SWIFT) && has(stratum.density_and_traits, RIDES) && body.extra > ONE / 2 / COARSE_VOLUME;
    let mean = min(body.extra / (extent_of(body).x * extent_of(body).y) + 1, ONE / COARSE_VOLUME) * COARSE_VOLUME;
    return select(0, min(mean / FORGETTING_STEPS, level.top - level.base), is_trapped);
}

fn unrest_after(body: Body, dozes: bool) -> u32 {
    let is_moving = has(body.flags, BUSY) && has(body.flags, MAY_MOVE);
    if is_moving && spread_of(body) >= LEVEL {
        return select(REST_STEPS, unrest_of(body) - u32(work.items[0].step % SQUEEZED_PATIENCE == 0u), has(body.flags, SQUEEZED));
    }
    var steps = select(DRY_HASTE, select(1u, DOZE_STEPS, dozes), has(body.flags, WETTED));
    // A level body whose films drain has longer to show it, by moving a cell.
    if is_moving && has(body.flags, DRAINS) { steps = u32(are_bodies_whole()); }
    return unrest_of(body) - min(unrest_of(body), steps);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    let bid = unpack_bid(bids[at]);
    let body = unpack_body(bodies[bid.body]);
    let level = unpack_level(flow_state[at][0]);
    var motion = unpack_motion(flow_state[at][1]);
    var stratum = unpack_stratum(strata[at]);
    let cells = halves(stratum.base_and_cells).y;
    let dozes = may_doze(body);

    stratum.gain = 0;
    if unrest_of(body) != 0u {
        stratum.gain = bid.cells - concession(at, bid, body) * sign(body.surplus);
        motion.extra -= stratum.gain * ONE + select(unfounded_depth(level, body), trapped_depth(stratum, level, body), has(motion.status, PRESSED));
        let inertia = inertia_of(halves(stratum.base_and_cells), body);
        motion.status = ((motion.status % INERTIA) & ~UNREST) | unrest_after(body, dozes) | (inertia * INERTIA);
    }
    if (motion.status & (FRESH | MAIN)) == (FRESH | MAIN) && body.surface != 0 {
        motion.extra += (body.surface - level.head) / halves(stratum.vacancy_and_stiffness).y;
    }
    // `spill` must find the same jets as were claimed.
    if dozes && !has(motion.status, LIP) { motion.speeds = after_dozing(motion.speeds); }
    let is_wet = has(motion.status, WETTED);
    motion.feed = select(0, body.surface & ~FALL_STEPS, is_wet) | fall_steps_after(level, motion);
    flow_state[at][1] = pack_motion(motion);

    // A dry stratum's first cell has the highest level that its body has on top.
    if cells == 0 && body.flags % 16u != 0u { stratum.code = (class_of(stratum.code) << SHADE_PLANES) | highest_bit(body.flags % 16u); }
    stratum.density_and_traits |= select(0u, FUNDED, has(body.flags, SPILLS));
    strata[at][1] = pack_stratum(stratum)[1];

    if !has(motion.status, UNREST) { return; }
    let column = halves(stratum.column);
    if cells + stratum.gain > 0 { raise_surface(column, Surface(level.top, signed_halves(level.velocity) * COARSE_SPEED)); }
    var flags = select(vec2u(LIVELY, select(LIVELY, 0u, is_calm(body))), vec2u(CALM), dozes);
    flags = select(vec2u(0u), flags, has(body.flags, WETTED)) | vec2u(select(0u, subtile_of(column) * WET_SUBTILES, is_wet), 0u);
    // What has only just changed may be next to a sleeping lake.
    call_tiles(column, select(0, CALL_REACH, has(body.flags, WETTED) || unrest_of(body) == REST_STEPS), flags);
}
