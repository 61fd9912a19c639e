// A turn by three shears. Each is undone exactly by its opposite, so no cell is made or lost.
// A place is where a cell is from the pivot.

import package::fixed::{halves, pair, scaled, signed_halves};
import package::grid::addressing::UP;

// A tilt is the tangent of half an angle, of which this is a right angle. A greater one stands for a half turn
// and the negative tilt that is left.
const QUARTER_TURN = 1 << 20;
const SHEAR_BITS = 14u;
const FULL_SHEAR = 1 << SHEAR_BITS;
const TILT_OF_SHEAR = QUARTER_TURN / FULL_SHEAR;
const ALONG_X = vec3i(1, 0, 0);

// Where each shear rounds, at the pivot. The level ones differ, so that a slight turn leaves steps of one cell and not of two.
const FIRST_PHASES = vec3i(1, 2, 3) * FULL_SHEAR / 4;

// The shears that take a body from its true shape to its cells. A turn about the same axis undoes them first,
// so roundings do not add up. With no tilt, its cells are its true shape.
struct Attitude { tilt: i32, pivot: vec3i, heading: vec3i, phases: vec3i }

// By how much a step along a heading adds to a cell's product with it.
fn stride_of(heading: vec3i) -> i32 { return abs(heading.x) + abs(heading.z); }

// Such a product as a length.
fn projected(product: i32, heading: vec3i) -> i32 { return select(product, (product * 181) >> 8u, stride_of(heading) == 2); }

// The tilt of the sum of two angles, of which neither is over a right angle.
fn tilt_after(first: i32, second: i32) -> i32 {
    let tangents = vec2i(first, second) / TILT_OF_SHEAR;
    let rise = tangents.x + tangents.y;
    let run = FULL_SHEAR - tangents.x * tangents.y / FULL_SHEAR;
    let tilt = min(rise, run) * FULL_SHEAR / max(rise, run) * TILT_OF_SHEAR;
    return select(tilt, 2 * QUARTER_TURN - tilt, rise > run);
}

// A tilt's shears, in a word since every strip loads them. They may end by lifting the body by a `hop` of one cell.
fn shears_at(tilt: i32, hop: i32) -> u32 {
    let is_past = tilt > QUARTER_TURN;
    let tangent = select(tilt, tilt - 2 * QUARTER_TURN, is_past) / TILT_OF_SHEAR;
    let half_sine = abs(tangent) * FULL_SHEAR / (FULL_SHEAR + tangent * tangent / FULL_SHEAR);
    return pair(tangent, 4 * half_sine + 2 * i32(is_past) + hop);
}

fn tangent_of(shears: u32) -> i32 { return signed_halves(shears).x; }

// What a small angle adds to the tilt of these shears. QUARTER_TURN is one radian.
fn tilt_added(shears: u32, angle: i32) -> i32 { return scaled(angle, 2 * (FULL_SHEAR + tangent_of(shears) * tangent_of(shears) / FULL_SHEAR)); }

// The tangent of half the angle and the angle's sine, for steps along a heading. Then 1 if they follow a half turn, and the hop.
fn shears_along(heading: vec3i, shears: u32) -> vec4i {
    let rest = halves(shears).y;
    let sizes = vec2i(projected(abs(tangent_of(shears)), heading), projected((rest >> 2u) * 2, heading));
    return vec4i(select(sizes, -sizes, tangent_of(shears) < 0), (rest >> 1u) & 1, rest & 1);
}

fn sheared(by: i32, across: i32, phase: i32) -> i32 { return (by * across + phase) >> SHEAR_BITS; }

// Along a diagonal, x and z step by turns.
fn slid(shear: i32, height: i32, phase: i32, heading: vec3i) -> vec3i {
    return heading * vec3i(sheared(shear, height, phase), 0, sheared(shear, height, phase ^ (abs(heading.x) * FULL_SHEAR / 2)));
}

fn half_turned(place: vec3i, shears: vec4i, heading: vec3i) -> vec3i {
    let along = dot(place, heading) << u32(2 - stride_of(heading));
    return select(place, vec3i(place.x - heading.x * along, -place.y, place.z - heading.z * along), shears.z != 0);
}

fn turned(start: vec3i, shears: vec4i, phases: vec3i, heading: vec3i) -> vec3i {
    var place = half_turned(start, shears, heading);
    place += slid(shears.x, place.y, phases.x, heading);
    place.y -= sheared(shears.y, dot(place, heading), phases.y);
    return place + slid(shears.x, place.y, phases.z, heading) + UP * shears.w;
}

fn turned_back(end: vec3i, shears: vec4i, phases: vec3i, heading: vec3i) -> vec3i {
    var place = end - UP * shears.w;
    place -= slid(shears.x, place.y, phases.z, heading);
    place.y += sheared(shears.y, dot(place, heading), phases.y);
    return half_turned(place - slid(shears.x, place.y, phases.x, heading), shears, heading);
}

// The same for an arm, which is along the heading and up.
fn arm_turned(arm: vec2i, shears: u32) -> vec2i { return turned(vec3i(arm, 0), shears_along(ALONG_X, shears), FIRST_PHASES, ALONG_X).xy; }

fn arm_turned_back(arm: vec2i, shears: u32) -> vec2i { return turned_back(vec3i(arm, 0), shears_along(ALONG_X, shears), FIRST_PHASES, ALONG_X).xy; }

// That of a body that has turned so far. A quarter turn along an axis is exact, and so is a half turn.
fn attitude_at(pivot: vec3i, tilt: i32, heading: vec3i, phases: vec3i) -> Attitude {
    let tangent = tangent_of(shears_at(tilt, 0));
    let is_square = abs(tangent) == FULL_SHEAR && stride_of(heading) == 1;
    return Attitude(select(tangent * TILT_OF_SHEAR, 0, is_square), pivot, heading, phases);
}

fn shares_axis(attitude: Attitude, heading: vec3i) -> bool {
    return attitude.tilt != 0 && (all(attitude.heading == heading) || all(attitude.heading == -heading));
}

// The same shears, seen from another pivot and maybe the opposite heading. About any other axis, a body starts afresh.
fn attitude_from(old: Attitude, pivot: vec3i, heading: vec3i) -> Attitude {
    if !shares_axis(old, heading) { return Attitude(0, pivot, heading, FIRST_PHASES); }
    let is_opposite = any(old.heading != heading);
    let tilt = select(old.tilt, -old.tilt, is_opposite);
    let phases = select(old.phases, FULL_SHEAR - 1 - old.phases, vec3(is_opposite, false, is_opposite));
    let shears = shears_along(heading, shears_at(tilt, 0));
    let height = pivot.y - old.pivot.y;
    let along = dot(pivot - old.pivot - slid(shears.x, height, phases.z, heading), heading);
    let up = height + sheared(shears.y, along, phases.y);
    return Attitude(tilt, pivot, heading, (phases + shears.xyx * vec3i(up, along, height)) & vec3i(FULL_SHEAR - 1));
}
