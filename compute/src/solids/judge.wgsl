// Decides what each body does until the next survey: rest, fall, float or go over.

import package::fixed::{fraction_of, magnitude, scaled};
import package::flight::flyers::{GRAVITY, SPEED_UNIT};
import package::grid::addressing::{UP, is_inside};
import package::grid::cells::code_at;
import package::grid::row::row_of;
import package::grid::tiles::tile_count;
import package::solids::bodies::{Body, FREE, RESTING, SMALL_BODY, STOPPED, TURNING, clear_findings, rolls_freely, solid_bodies};
import package::solids::coasting::impetus_of;
import package::solids::matter::{BELOW, FAR, gives_way};
import package::solids::motion::let_go;
import package::solids::pieces::{
    Gauge, bound_of, centre_of, clear_piece, high_corner, laden_mass, low_corner, pieces,
};
import package::solids::rolling::{roll_ended, set_rolling};
import package::solids::runs::RUN_GROUP;
import package::solids::shears::shares_axis;
import package::solids::signatures::solid_signatures;
import package::solids::stance::{
    CORNERS, WAYS, arm_of, axes_of, column_of_corner, heading_of, pivot_of, tipped, way_after,
};
import package::solids::trim::{may_roll, rolled};

// Slower than this, a body that is level in its liquid stops.
const DAWDLE = SPEED_UNIT / 8;
// How deep a post must be sunk in a solid to stand however it leans.
const LEAST_ROOT = 3;
// Powder holds a root against a moment of this mass for each cell that leans on it, times its depth squared.
const BANK_STRENGTH = 1600u;
// A footing is a mere point under this mass for each of its cells: about 400 of wood.
const POINT_LOAD = 30000u;
// Each time that a body rocks back, its weight must be this many sixteenths further out to do so again. So rocking ends.
const RELUCTANCE = 4;
// A round one that has turned back so many times is taken to be in a hollow.
const MOST_ROCKS = 6;
const LEAST_CURRENT = SPEED_UNIT / 24;
// As far as a body can rise from one survey to the next. If that is put off, it must not go on into the air.
const MOST_RISE = 8;

// How far up from its lowest cell it leans on a solid, and on powder, one way along an axis.
fn depths_on(id: u32, way: u32) -> vec2i {
    let tops = vec2u(atomicLoad(&pieces.items[id].piece.props[way]), atomicLoad(&pieces.items[id].piece.banks[way]));
    return max(vec2i(tops) - bound_of(id, BELOW), vec2i(0));
}

fn is_buried(id: u32) -> bool {
    var depths = vec4i();
    for (var way = 0u; way < 4u; way++) { depths[way] = max(depths_on(id, way).x, depths_on(id, way).y); }
    return all(depths > vec4i(1));
}

fn width_of(id: u32, way: u32) -> i32 { return dot(pivot_of(id, way) - pivot_of(id, way ^ 2u), heading_of(way)) + 1; }

// How far out, in sixteenths, what it leans on can hold its weight, if it goes over an edge at this height.
fn hold_on(id: u32, way: u32, edge: i32) -> i32 {
    let depths = depths_on(id, way);
    let root = edge - bound_of(id, BELOW);
    // A root jams in a socket that is too deep for it to swing out of.
    let socket = min(depths.x, depths_on(id, way ^ 2u).x);
    if socket >= LEAST_ROOT && socket * socket >= 2 * (width_of(id, way) - abs(root)) { return 16 * FAR; }
    // Against a prop, its foot would slip once its weight is further out than that is high, as a ladder's does.
    let propped = 16 * (depths.x - root - 1);
    let bank = min(atomicLoad(&pieces.items[id].piece.bank_areas[way]), 1u << 12u) * u32(min(depths.y * depths.y, 1 << 12u));
    return max(propped, i32(64u * bank / max(laden_mass(id) / (BANK_STRENGTH / 4u), 1u)));
}

// Whether a body is too tall for its footing to stay on it, although its weight is over that.
fn is_precarious(id: u32, body: Body, way: u32, has_landed: bool) -> bool {
    if way >= 4u { return false; }
    let width = width_of(id, way);
    let arm = arm_of(id, way);
    let height = (arm.y - 8) / 16;
    let size = body.high - body.low + 1;
    let is_tall = 2 * height > 5 * width;
    let is_top_heavy = is_tall && 5 * arm.y > 48 * size.y;
    let is_slender = height > 8 * width || (is_tall && 4 * size.y > 5 * max(size.x, size.z));
    // One on a point needs no jolt. It goes only towards the nearer edge, so it cannot rock for ever.
    let is_on_point = body.mass / POINT_LOAD >= u32(width * width_of(id, way ^ 1u)) && arm.x >= -8 * width;
    return (has_landed && is_slender) || (is_top_heavy && (has_landed || is_on_point));
}

fn corner_of(id: u32, corner: u32) -> vec2i {
    return column_of_corner(atomicLoad(&pieces.items[id].piece.corners[corner % CORNERS]), corner % CORNERS);
}

// How far its weight is past the side of its footing from this corner on, in sixteenths. It can go over
// only roughly that way, so it is allowed half a cell more.
fn overhang_after(id: u32, corner: u32) -> i32 {
    let start = corner_of(id, corner);
    let side = corner_of(id, corner + 1u) - start;
    let arm = solid_bodies.items[id].stance.centre.xz - 16 * start;
    return (side.y * arm.x - side.x * arm.y) / max(magnitude(side), 1) - 16;
}

// Whether nothing holds it, and it would not have to climb further over that edge than it can.
fn can_tip(id: u32, way: u32, overhang: i32, coasts: bool) -> bool {
    let edge = pivot_of(id, way).y;
    let arm = arm_of(id, way);
    let hold = max(hold_on(id, axes_of(way).x, edge), hold_on(id, axes_of(way).y, edge));
    return (overhang > hold && 3 * arm.x >= min(-arm.y, 0)) || (coasts && hold == 0);
}

// Whether it is round, and only a flat of its own cells keeps it from going down a slope. It keeps to its axis while that leads down.
fn would_roll(id: u32, body: Body, way: u32) -> bool {
    let heading = heading_of(way);
    let arm = arm_of(id, way);
    let is_downhill = ((pieces.items[id].piece.downhill >> select(WAYS + way, way, shares_axis(body.attitude, heading))) & 1u) != 0u;
    let is_rocking = body.reversals >= MOST_ROCKS && dot(heading, body.attitude.heading) <= 0;
    return is_downhill && !is_rocking && 2 * (arm.x + 24) >= -arm.y;
}

fn is_laden(id: u32) -> bool { return (atomicLoad(&pieces.items[id].piece.wet[0]) | atomicLoad(&pieces.items[id].piece.cargo)) != 0u; }

// Sets it turning if its weight is further outside its footing than anything can hold.
fn toppled(id: u32, standing: Body, heir: Body) -> Body {
    solid_bodies.items[id].stance.centre = centre_of(id);
    for (var way = 0u; way < WAYS; way++) { solid_bodies.items[id].stance.edges[way] = atomicLoad(&pieces.items[id].piece.footing[way]); }
    var untried = 0u;
    for (var corner = 0u; corner < CORNERS; corner++) {
        let way = way_after(corner);
        let overhang = max(max(overhang_after(id, corner), arm_of(id, way).x), i32(is_precarious(id, standing, way, heir.impact > 0)));
        let impetus = impetus_of(id, standing, pivot_of(id, way), heading_of(way), heir.last_spin);
        let reluctance = select(0, standing.reversals * RELUCTANCE, all(heading_of(way) == -standing.attitude.heading));
        untried |= u32(can_tip(id, way, overhang - reluctance, impetus.clears || would_roll(id, standing, way))) << way;
    }
    solid_bodies.items[id].stance.untried = untried;
    var body = tipped(id, standing);
    let impetus = impetus_of(id, body, body.pivot, body.heading, heir.last_spin);
    body.spin = impetus.spin;
    body.is_coasting = u32(impetus.clears);
    let chosen = untried & ~solid_bodies.items[id].stance.untried;
    if impetus.spin != 0 && body.level == 0 && (chosen & pieces.items[id].piece.downhill) != 0u { return set_rolling(id, body, is_laden(id)); }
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
    let weight = i32(laden_mass(id) / found.density);
    let excess = displaced - weight;
    let layer = select(gain, loss, excess > 0);
    body.level = found.level / 16;
    let slack = select(17, 10, (found.heir.mode == FREE && found.heir.lift * excess > 0) || gain == 0);
    if 16 * abs(excess) > slack * layer {
        let share = fraction_of(abs(excess), max(displaced, weight));
        body.lift = sign(excess) * max(scaled(GRAVITY, share), GRAVITY / 8);
        body.travel = select(FAR, max(abs(excess) / max(layer, 1), 1), layer != 0);
        if excess > 0 { body.travel = min(body.travel, MOST_RISE); }
    }
    if any(abs(found.current) >= vec2i(LEAST_CURRENT)) { body.current = found.current; }
    return body;
}

// Whether anything is still under the edge that a body is turning about.
fn has_fulcrum(body: Body) -> bool {
    let heading = body.heading;
    let axis = select(vec3i(0, 0, 1), vec3i(1, 0, 0), heading.x == 0);
    let along = axis - vec3i(heading.x * heading.z, 0, 0);
    for (var at = dot(body.low, axis); at <= dot(body.high, axis); at++) {
        let cell = body.pivot + along * (at - dot(body.pivot, axis));
        if is_inside(cell) && gives_way(row_of(code_at(cell - UP))) == 0u { return true; }
    }
    return false;
}

// Not once it is half under a liquid, or has lost or gained more than chips.
fn can_roll_on(id: u32, body: Body) -> bool {
    let found = &pieces.items[id].piece.gauge;
    return (*found).level <= 16 * body.pivot.y && 8 * abs(i32(body.cell_count - (*found).heir.cell_count)) < i32(body.cell_count);
}

// A body with what this survey has measured, and what it keeps of the last.
fn measured(id: u32, start: Body, heir: Body) -> Body {
    var body = start;
    body.attitude = heir.attitude;
    body.attitude.pivot += heir.travelled;
    body.reversals = heir.reversals;
    body.yields = heir.yields;
    body.was_round = heir.was_round | u32(pieces.items[id].piece.downhill != 0u);
    body.low = low_corner(id);
    body.high = high_corner(id);
    body.mass = atomicLoad(&pieces.items[id].piece.mass);
    body.cell_count = atomicLoad(&pieces.items[id].piece.cell_count);
    return body;
}

// One that is turning or breaking goes on with it.
fn carried_on(id: u32, heir: Body) -> Body {
    var body = measured(id, heir, heir);
    body.travelled = vec3i(0);
    body.pivot += heir.travelled;
    body.first_shears = heir.shears;
    return body;
}

fn judged(id: u32) -> Body {
    let found = pieces.items[id].piece.gauge;
    let heir = found.heir;
    var body = measured(id, Body(), heir);
    if found.level != 0 { body = buoyed(id, body, found); }
    let is_supported = atomicLoad(&pieces.items[id].piece.footing[0]) != 0u;
    var is_free = (body.lift > 0 && !(is_supported && is_buried(id))) || (heir.mode == FREE && abs(heir.velocity.y) >= DAWDLE) || heir.shipped > 0;
    if !is_free && body.lift == 0 && may_roll(id) {
        body = rolled(id, body);
        if body.mode == TURNING { return body; }
    }
    if !is_supported {
        is_free = is_free || (found.level == 0 && found.is_lid == 0u) || body.lift != 0 || any(body.current != vec2i(0));
    }
    if !is_free {
        if is_supported { return toppled(id, body, heir); }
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
        // A stack must not be taken for one tumbling piece.
        if found.level == 0 && atomicLoad(&pieces.items[id].piece.is_stack) == 0u { body.last_spin = heir.last_spin; }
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
    solid_bodies.items[id].stance.untried = 0u;
    var body = Body();
    if pieces.items[id].piece.gauge.heir.mode >= TURNING {
        let has_edge = has_fulcrum(carried_on(id, pieces.items[id].piece.gauge.heir));
        // A GPU has no registers to keep it in meanwhile.
        body = carried_on(id, pieces.items[id].piece.gauge.heir);
        if rolls_freely(body) {
            if !can_roll_on(id, body) { body = roll_ended(body, FREE); }
        } else if body.mode == TURNING && body.roll == 0 && !has_edge {
            body = let_go(body);
        }
    } else {
        body = judged(id);
    }
    // The next survey would not know one that is resting, and its true shape or its reversals would be lost.
    if (body.attitude.tilt != 0 && body.cell_count >= SMALL_BODY) || body.reversals != 0 { body.mode = max(body.mode, STOPPED); }
    // Cells that are joined only by an edge come off in the survey after it has stopped tumbling.
    if pieces.items[id].piece.gauge.heir.last_spin != 0 { solid_signatures.agenda.tiles_owed = tile_count(); }
    solid_bodies.items[id].body = body;
    clear_findings(id);
    clear_piece(id);
    if body.mode != RESTING { atomicStore(&solid_bodies.in_use, pieces.count + 2u); }
}
