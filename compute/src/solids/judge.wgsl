// Decides what each body does until the next survey: rest, fall, float or go over.

import package::flight::flyers::{GRAVITY, SPEED_UNIT};
import package::fixed::{fraction_of, scaled};
import package::grid::addressing::UP;
import package::grid::cells::code_at;
import package::grid::row::row_of;
import package::random::hash_cell;
import package::sim::tick::tick;
import package::solids::bodies::{Body, FREE, RESTING, TURNING, clear_findings, solid_bodies};
import package::solids::matter::{BELOW, direction_of, gives_way};
import package::solids::motion::let_go;
import package::solids::pieces::{FAR, Gauge, bound_of, coordinate_of, high_corner, low_corner, pieces};
import package::solids::runs::RUN_GROUP;

// Slower than this, a body that is level in its liquid stops.
const DAWDLE = SPEED_UNIT / 8;
// How deep a post must be sunk to stand however it leans.
const LEAST_ROOT = 3;
const LEAST_CURRENT = SPEED_UNIT / 24;

// A moment over the mass, in sixteenths of a cell, by long division.
fn centre_along(id: u32, axis: u32) -> i32 {
    let mass = atomicLoad(&pieces.items[id].piece.mass);
    var rest = atomicLoad(&pieces.items[id].piece.moments[axis].high);
    var digits = atomicLoad(&pieces.items[id].piece.moments[axis].low);
    var centre = 0;
    for (var bit = 0; bit < 32 + 3; bit++) {
        let carries = rest >> 31u != 0u;
        rest = (rest << 1u) | (digits >> 31u);
        digits <<= 1u;
        centre <<= 1u;
        if carries || rest >= mass {
            rest -= mass;
            centre++;
        }
    }
    return centre;
}

// The cell at the edge of its footing, of which only the height and the place along that side mean anything.
fn pivot_on(id: u32, side: u32) -> vec3i {
    let footing = atomicLoad(&pieces.items[id].piece.footing[side]);
    return abs(direction_of(side)) * coordinate_of(footing >> 16u, side) + UP * coordinate_of(footing & 0xffffu, BELOW);
}

fn brace_on(id: u32, side: u32) -> i32 { return i32(atomicLoad(&pieces.items[id].piece.braces[side])) - 1; }

// Whether it leans on something over that edge of its footing, or has a root that is wedged under it.
fn is_braced(id: u32, side: u32) -> bool {
    let edge = pivot_on(id, side).y;
    let wedged = min(brace_on(id, side), brace_on(id, (side + 3u) % 6u));
    return brace_on(id, side) > edge || min(wedged + 1, edge) >= bound_of(id, BELOW) + LEAST_ROOT;
}

fn level_side(index: u32) -> u32 { return index % 4u / 2u * 3u + index % 2u * 2u; }

// Whether a body that has landed is too tall for its footing to stay on it.
fn is_slender(id: u32, body: Body, centre: vec3i, side: u32) -> bool {
    let pivot = pivot_on(id, side);
    let width = dot(pivot - pivot_on(id, (side + 3u) % 6u), direction_of(side)) + 1;
    let height = centre.y / 16 - pivot.y;
    let size = body.high - body.low + 1;
    return height > 8 * width || (2 * height > 5 * width && 4 * size.y > 5 * max(size.x, size.z));
}

// Sets it turning if its weight is outside its footing, towards where it is furthest out.
fn toppled(id: u32, standing: Body, has_landed: bool) -> Body {
    let centre = vec3i(centre_along(id, 0u), centre_along(id, 1u), centre_along(id, 2u));
    let dice = hash_cell(standing.low, tick.salt);
    var body = standing;
    var furthest = 0;
    for (var index = dice % 4u; index < dice % 4u + 4u; index++) {
        let side = level_side(index);
        let pivot = pivot_on(id, side);
        let arm = vec2i(dot(centre - 16 * pivot, direction_of(side)) - 8, centre.y - 16 * pivot.y + 8);
        let overhang = max(arm.x, i32(has_landed && is_slender(id, standing, centre, side)));
        if overhang <= furthest || is_braced(id, side) { continue; }
        furthest = overhang;
        let size = vec2i(abs(dot(body.high - body.low, direction_of(side))), body.high.y - body.low.y) + 1;
        body.mode = TURNING;
        body.is_trying = 1u;
        body.pivot = pivot;
        body.heading = direction_of(side);
        body.centre = arm;
        body.inertia = dot(arm / 16, arm / 16) + dot(size, size) / 12 + 1;
    }
    return body;
}

// Sets it rising or sinking towards where it would float. Its own waves must not start it again, so
// from rest it takes a whole cell of difference.
fn buoyed(id: u32, weighed: Body, found: Gauge) -> Body {
    var body = weighed;
    let deep = i32(atomicLoad(&pieces.items[id].piece.displaced[0]));
    let loss = i32(atomicLoad(&pieces.items[id].piece.displaced[1]));
    let gain = i32(atomicLoad(&pieces.items[id].piece.displaced[2]));
    // What it has shipped is about to be bailed out.
    let shipped = clamp(found.heir.shipped, 0, i32(atomicLoad(&pieces.items[id].piece.flooded)));
    let displaced = deep + loss + gain * (found.level % 16) / 16 + shipped;
    let weight = i32((body.mass + atomicLoad(&pieces.items[id].piece.cargo)) / found.density);
    let excess = displaced - weight;
    let layer = select(gain, loss, excess > 0);
    body.level = found.level / 16;
    let slack = select(17, 10, (found.heir.mode == FREE && found.heir.lift * excess > 0) || gain == 0);
    if 16 * abs(excess) > slack * layer {
        let share = fraction_of(abs(excess), max(displaced, weight));
        body.lift = sign(excess) * max(scaled(GRAVITY, share), GRAVITY / 8);
        body.travel = select(FAR, max(abs(excess) / max(layer, 1), 1), layer != 0);
    }
    if any(abs(found.current) >= vec2i(LEAST_CURRENT)) { body.current = found.current; }
    return body;
}

// Whether anything is still under the edge that a body is turning about.
fn has_fulcrum(body: Body) -> bool {
    let along = abs(body.heading.zyx);
    let start = body.pivot * (1 - along) + body.low * along - UP;
    for (var at = 0; at <= dot(body.high - body.low, along); at++) {
        if gives_way(row_of(code_at(start + along * at))) == 0u { return true; }
    }
    return false;
}

fn judged(id: u32) -> Body {
    let found = pieces.items[id].piece.gauge;
    let heir = found.heir;
    var body = Body();
    if heir.mode >= TURNING {
        body = heir;
        body.travelled = vec3i(0);
        body.pivot = heir.pivot + heir.travelled;
        body.first_shears = heir.shears;
    }
    body.low = low_corner(id);
    body.high = high_corner(id);
    body.mass = atomicLoad(&pieces.items[id].piece.mass);
    body.cell_count = atomicLoad(&pieces.items[id].piece.cell_count);
    if heir.mode == TURNING && !has_fulcrum(body) { return let_go(body); }
    if heir.mode >= TURNING { return body; }

    if found.level != 0 { body = buoyed(id, body, found); }
    let is_supported = atomicLoad(&pieces.items[id].piece.footing[BELOW]) != 0u;
    let is_buried = is_supported && is_braced(id, 0u) && is_braced(id, 2u) && is_braced(id, 3u) && is_braced(id, 5u);
    var is_free = (body.lift > 0 && !is_buried) || (heir.mode == FREE && abs(heir.velocity.y) >= DAWDLE) || heir.shipped > 0;
    if !is_supported {
        is_free = is_free || (found.level == 0 && found.is_lid == 0u) || body.lift != 0 || any(body.current != vec2i(0));
    }
    if !is_free {
        if is_supported { return toppled(id, body, heir.impact > 0); }
        return body;
    }
    body.mode = FREE;
    body.shipped = heir.shipped;
    body.patience = heir.patience;
    body.is_wet = u32(atomicLoad(&pieces.items[id].piece.wet[0]) != 0u);
    if heir.mode == FREE {
        body.velocity = heir.velocity;
        body.fraction = heir.fraction;
        body.has_moved = heir.has_moved;
    } else if found.level == 0 {
        // It came loose up to a survey ago, so it drops a cell at once.
        body.fraction.y = 1 - SPEED_UNIT;
    }
    return body;
}

@compute @workgroup_size(RUN_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let id = thread.x + 1u;
    if id > pieces.count { return; }
    let body = judged(id);
    solid_bodies.items[id].body = body;
    clear_findings(id);
    if body.mode != RESTING { atomicStore(&solid_bodies.in_use, pieces.count + 2u); }
}
