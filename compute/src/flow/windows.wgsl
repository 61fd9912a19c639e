// What flows through a window in a substep.

import package::fixed::{CELL_A_TICK, ONE, divided, halves, part_of, shares_of, signed_as, signed_halves};
import package::flow::level::{COARSE_SPEED, COARSE_VOLUME, GRAVITY};
import package::flow::strata::{
    ASLEEP, DEEP, EDDIES, FILM, HELD, LEVEL_INERTIA, LEVEL_OVERHANGS, Level, NARROWED, RUSHES, STUCK, SUBSTEPS, WELCOMES,
    floor_of, has, roof_of,
};

// A film that does not cling flows as if it were at least this deep, so that it ends in a finite time.
const SHEET = ONE / 2;
// So thick a layer clings to a roof, where little drives it. That is too thin to keep a cell.
const ROOF_FILM = ONE / 4;
// The depth that it takes to wet level, dry ground, or to spread over another liquid.
const PUDDLE = ONE * 9 / 8;
// A drop that is more than this, and the depth of what goes over it, is a waterfall.
const LEAST_DROP = 2;
// A jet fills so many sixteenths of its hole.
const CONTRACTION = 13;
// A steeper open surface pushes no harder: a cliff of liquid has to fall before it can spread. But
// all of it past this height stops what runs at it, or a jet could hold one up.
const STEEPEST = 3 * ONE;
const NO_LIMIT = 1024 * ONE;
// At a step in the floor or the roof, a layer that EDDIES loses a part in this of its speed in each substep. Or else dealing
// whole cells would keep the waves between two liquids going. A loss everywhere would slow them in a smooth pipe too.
const EDDY_LOSS = 4;
// Nothing crosses a whole cell in a substep.
const FASTEST = CELL_A_TICK * SUBSTEPS * 12 / 16;

fn flags_in(level: Level) -> u32 { return level.slip_and_flags >> 16u; }

// What lies under the sill presses on nothing.
fn head_at(level: Level, sill: i32) -> i32 { return select(max(level.head, sill), level.head, level.top >= sill); }

// The depth of liquid that can flow through a window one way, and whether it leaps into the air.
struct Opening { depth: i32, is_waterfall: bool }

fn opening(source: Level, sink: Level, sill: i32, lintel: i32) -> Opening {
    let base = max(source.base, sill);
    let wet = min(source.top, lintel) - base;
    let drop = sill - select(max(sink.top, sink.head) + max(wet, 0), floor_of(sink) * ONE, has(flags_in(source), LEVEL_OVERHANGS));
    let is_waterfall = drop > LEAST_DROP * ONE;
    let throat = select(DEEP * ONE, min(lintel - sill, DEEP * ONE) / 16 * CONTRACTION, is_waterfall);
    let depth = clamp(wet, SHEET, throat);
    // What floats has most of its depth under the surface that it spreads over.
    let spare = max(source.head, base + wet) - min(sink.base, base) - PUDDLE;
    let most = select(spare, depth, has(flags_in(sink), WELCOMES) || has(flags_in(source), RUSHES));
    return Opening(select(clamp(most, 0, depth), 0, wet <= select(FILM, ROOF_FILM, source.top >= lintel)), is_waterfall);
}

// Liquid that has flowed into either end of a window brings its speed with it.
fn advected(speed: i32, carried: vec2u, outward: i32, depth: i32) -> i32 {
    let volumes = carried >> vec2u(16u);
    let differences = vec2i(signed_halves(carried.x).x, signed_halves(carried.y).x) * (outward * COARSE_SPEED) - speed;
    return speed + dot(shares_of(volumes, max(u32(divided(depth, COARSE_VOLUME)), volumes.x + volumes.y)), differences) / 256;
}

// Speed and volume are outwards. The other end works out exactly their negatives, so no volume is lost.
// But the foot of a waterfall gets nothing: that leaves as cells in flight.
struct Flux { speed: i32, volume: i32, joins: bool, is_spilt: bool }

fn flux_through(own: Level, other: Level, side: u32, old_speed: i32) -> Flux {
    let sill = max(floor_of(own), floor_of(other)) * ONE;
    let lintel = min(roof_of(own), roof_of(other)) * ONE;
    let narrowing = max(flags_in(own) / NARROWED % 4u, flags_in(other) / NARROWED % 4u);
    let outwards = opening(own, other, sill, lintel);
    let inwards = opening(other, own, sill, lintel);
    let out = outwards.depth >> narrowing;
    let back = select(inwards.depth >> narrowing, 0, inwards.is_waterfall);
    let is_frozen = has(flags_in(own) | flags_in(other), HELD) || has(flags_in(own) & flags_in(other), ASLEEP);

    let carried = select(vec2u(own.carried.x, other.carried.x), vec2u(own.carried.y, other.carried.y), side >= 2u);
    let inertia = min(flags_in(own), flags_in(other)) / LEVEL_INERTIA;
    let gravity = i32(u32(GRAVITY / SUBSTEPS) * (128u - inertia) / 128u);
    let steepest = select(NO_LIMIT, STEEPEST, max(own.top, other.top) < lintel);
    let push = head_at(own, sill) - head_at(other, sill);
    let coasting = advected(old_speed, carried, select(1, -1, side % 2u == 1u), divided(out + back, 2));
    let to_speed_up = min(abs(push), steepest);
    let to_stop = clamp(abs(push) - STEEPEST, to_speed_up, NO_LIMIT);
    let uphill = select(-coasting, coasting, push < 0);
    let driven = coasting + signed_as(clamp(uphill, part_of(to_speed_up, gravity), part_of(to_stop, gravity)), push);

    let upstream = halves(select(other.slip_and_flags, own.slip_and_flags, driven > 0));
    let depth = select(back, out, driven > 0);
    let slip = upstream.x - select(0, divided(upstream.x, EDDY_LOSS), has(u32(upstream.y), EDDIES) && own.span != other.span);
    let speed = select(min(part_of(abs(driven), slip), FASTEST), 0, depth == 0 || is_frozen);
    let volume = select(part_of(speed, divided(depth, CELL_A_TICK * SUBSTEPS / ONE)), 0, has(u32(upstream.y), STUCK));
    let joins = (volume != 0 || (out != 0 && back != 0)) && !outwards.is_waterfall;
    return Flux(signed_as(speed, driven), signed_as(volume, driven), joins, outwards.is_waterfall);
}
