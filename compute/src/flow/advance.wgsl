// From Rust: LIST_GROUP_SIZE, has_item, slot_of.

import package::flow::fixed::{CELL_A_TICK, ONE, fraction_of, halves, pair, scaled, signed_halves};
import package::flow::level::{COARSE_SPEED, COARSE_VOLUME, GRAVITY, state_of};
import package::flow::records::{StoredRecord, pack_state, unpack_level, unpack_state, unpack_stratum};
import package::flow::strata::{
    ASLEEP, BUSY, DEEP, DRAINS, FILM, HELD, JOINS, LEVEL_INERTIA, Level, NARROWED, REST_TICKS, STUCK, SUBSTEPS,
    UNREST, WELCOMES, WETTED, floor_of, has, heading_of, opposite, roof_of, stratum_of,
};
import package::flow::tiles::{first_of, length_of};

var<storage, read> strata: array<StoredRecord>;
var<storage, read> state_before: array<StoredRecord>;
var<storage, read_write> state_after: array<StoredRecord>;

// A film that does not cling flows as if it were at least this deep, so that it ends in a finite time.
const SHEET = ONE / 2;
// The depth that it takes to wet level, dry ground.
const PUDDLE = ONE * 9 / 8;
// At a waterfall this much head is left to cells that slide off and fall. They cannot carry more.
const CURTAIN = 2 * ONE;
// A window that carries less than this in a tick has stopped.
const TRICKLE = ONE / 1024;
// A steeper open surface pushes no harder: a cliff of liquid has to fall before it can spread.
const STEEPEST = 3 * ONE;
const NO_LIMIT = 1024 * ONE;
// Nothing crosses a whole cell in a substep.
const FASTEST = CELL_A_TICK * SUBSTEPS * 12 / 16;

fn flags_in(level: Level) -> u32 { return level.slip_and_flags >> 16u; }

// What lies under the sill presses on nothing.
fn head_at(level: Level, sill: i32) -> i32 { return select(max(level.head, sill), level.head, level.top >= sill); }

// The depth of liquid that can flow through a window, from one side to the other.
fn opening(source: Level, sink: Level, sill: i32, lintel: i32) -> i32 {
    let base = max(source.base, sill);
    let wet = min(source.top, lintel) - base;
    let over = max(source.head - base, wet);
    let depth = clamp(wet, SHEET, DEEP * ONE);
    var most = select(base + over - sink.base - PUDDLE, depth, has(flags_in(sink), WELCOMES));
    // A drop that is more than a step greater than the head behind it is a waterfall.
    if sill - max(sink.top, sink.head) > over + 2 * ONE { most = over - CURTAIN; }
    return select(clamp(most, 0, depth), 0, wet <= FILM);
}

// Liquid that has flowed into either end of a window brings its speed with it.
fn advected(speed: i32, own: u32, other: u32, outward: i32, depth: i32) -> i32 {
    let volumes = vec2i(halves(own).y, halves(other).y);
    let differences = vec2i(signed_halves(own).x, signed_halves(other).x) * outward - speed / COARSE_SPEED;
    let whole = max(max(depth / COARSE_VOLUME, volumes.x + volumes.y), 1);
    let shares = vec2i(fraction_of(volumes.x, whole), fraction_of(volumes.y, whole)) / 4;
    return speed + dot(shares, differences) / (ONE / 4 / COARSE_SPEED);
}

// Speed and volume are outwards. The other end works out exactly their negatives, so no volume is lost.
struct Flux { speed: i32, volume: i32, joins: bool }

fn flux_through(own: Level, other: Level, side: u32, old_speed: i32) -> Flux {
    let sill = max(floor_of(own), floor_of(other)) * ONE;
    let lintel = min(roof_of(own), roof_of(other)) * ONE;
    let narrowing = max(flags_in(own) / NARROWED % 4u, flags_in(other) / NARROWED % 4u);
    let out = opening(own, other, sill, lintel) >> narrowing;
    let back = opening(other, own, sill, lintel) >> narrowing;
    let is_frozen = has(flags_in(own) | flags_in(other), HELD) || has(flags_in(own) & flags_in(other), ASLEEP);

    let carried = select(vec2u(own.carried.x, other.carried.x), vec2u(own.carried.y, other.carried.y), side >= 2u);
    var speed = advected(old_speed, carried.x, carried.y, select(1, -1, side % 2u == 1u), (out + back) / 2);
    let inertia = i32(min(flags_in(own), flags_in(other)) / LEVEL_INERTIA);
    let gravity = GRAVITY / SUBSTEPS * (256 - inertia) / 256;
    let steepest = select(NO_LIMIT, STEEPEST, max(own.top, other.top) < lintel);
    speed += scaled(clamp(head_at(own, sill) - head_at(other, sill), -steepest, steepest), gravity);
    let upstream = halves(select(other.slip_and_flags, own.slip_and_flags, speed > 0));
    let depth = select(back, out, speed > 0);
    speed = clamp(scaled(speed, upstream.x), -FASTEST, FASTEST);

    let volume = scaled(abs(speed), depth / (CELL_A_TICK * SUBSTEPS / ONE));
    let flows = depth != 0 && !is_frozen;
    let moved = select(0, volume, flows && !has(u32(upstream.y), STUCK));
    return Flux(select(0, speed, flows), select(-moved, moved, speed > 0), moved != 0 || (out != 0 && back != 0));
}

// What came in through a stratum's windows in one substep, by axis.
struct Inflow { volume: vec2i, momentum: vec2i }

fn carried_along(momentum: i32, volume: i32) -> u32 {
    let size = min(fraction_of(abs(momentum), clamp(volume, 1, ONE - 1) * (ONE / 2)) / 2, FASTEST / COARSE_SPEED);
    return pair(size * sign(momentum), min(volume, DEEP * ONE / COARSE_VOLUME));
}

fn carried_by(inflow: Inflow) -> vec2u {
    return vec2u(carried_along(inflow.momentum.x, inflow.volume.x), carried_along(inflow.momentum.y, inflow.volume.y));
}

// Half of what comes in along one axis counts along the other, with the speed that it had that way.
fn add_inflow(inflow: Inflow, flux: Flux, source: Level, side: u32) -> Inflow {
    let volume = max(-flux.volume, 0);
    let is_along = heading_of(side) != vec2i(0);
    let volumes = select(vec2i(volume / (2 * COARSE_VOLUME)), vec2i(volume / COARSE_VOLUME), is_along);
    let speeds = select(signed_halves(source.velocity), flux.speed / COARSE_SPEED * heading_of(side), is_along);
    return Inflow(inflow.volume + volumes, inflow.momentum + volumes * speeds);
}

// One of a stratum's `speeds`, with no load of the rest.
fn speed_of(at: u32, side: u32) -> i32 {
    @if(cpu) return i32(u32(state_before[at][1][side / 2u] >> (side % 2u * 32u)));
    @if(!cpu) return i32(state_before[at][1].low[side]);
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let at = stratum_of(slot_of(thread));
    let stratum = unpack_stratum(strata[at]);
    let before = unpack_state(state_before[at]);
    let own = before.level;
    var motion = before.motion;
    motion.net = 0;
    var inflow = Inflow();

    // `links` and `speeds` turn with the sides, so that nothing is indexed by a variable.
    var links = stratum.links;
    var side = 0u;
    var window = 0u;
    loop {
        let beside = first_of(links.x) + window;
        var other = unpack_level(state_before[beside][0]);
        if links.x == 0u { other.span = 0u; }
        var speed = motion.speeds.x;
        if window != 0u { speed = -speed_of(beside, opposite(side)); }

        let flux = flux_through(own, other, side, speed);
        motion.net -= flux.volume;
        inflow = add_inflow(inflow, flux, other, side);
        if abs(flux.volume) > TRICKLE / SUBSTEPS { motion.status |= BUSY; }
        if flux.volume > TRICKLE / SUBSTEPS && own.top - own.base < SHEET { motion.status |= DRAINS; }
        if flux.volume > 0 { motion.status |= WETTED; }
        if window == 0u {
            motion.speeds.x = flux.speed;
            motion.status |= select(0u, JOINS << side, flux.joins);
        }
        window++;
        if window >= length_of(links.x) {
            links = links.yzwx;
            motion.speeds = motion.speeds.yzwx;
            side++;
            window = 0u;
        }
        continuing { break if side == 4u; }
    }

    motion.extra += motion.net;
    if motion.net != 0 && !has(motion.status, UNREST) { motion.status |= REST_TICKS; }
    state_after[at] = pack_state(state_of(stratum, own.span, motion, carried_by(inflow)));
}
