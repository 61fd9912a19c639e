// How a body stands on its footing, and the ways in which it can go over.

import package::bits::highest_bit;
import package::fixed::{halves, pair};
import package::grid::addressing::UP;
import package::random::hash_cell;
import package::sim::tick::tick;
import package::solids::bodies::{Body, ROLL_UNIT, TURNING, solid_bodies};
import package::solids::matter::{FAR, direction_of};
import package::solids::shears::{
    QUARTER_TURN, arm_turned_back, attitude_from, projected, shares_axis, shears_at, stride_of, tilt_after,
};

// Four ways along the axes, from -x round by -z, and then the diagonal after each. `way ^ 2` is the opposite.
const WAYS = 8u;

fn way_of(side: u32) -> u32 { return side / 3u * 2u + side % 3u / 2u; }

// The ways along the axes that a way lies between, or itself twice.
fn axes_of(way: u32) -> vec2u { return vec2u(way, way + way / 4u) % 4u; }

fn heading_of(way: u32) -> vec3i {
    let axes = axes_of(way);
    let sides = axes / 2u * 3u + axes % 2u * 2u;
    return sign(direction_of(sides.x) + direction_of(sides.y));
}

// How far some cells of a row reach along a heading, and the one that does.
fn furthest_of(origin: vec3i, cells: u32, heading: vec3i) -> vec4i {
    let cell = origin + vec3i(i32(select(firstTrailingBit(cells), highest_bit(cells), heading.x > 0)), 0, 0);
    return vec4i(cell, dot(cell, heading));
}

// That reach one way, over how far they are under the sky.
fn edge_at(origin: vec3i, cells: u32, way: u32) -> u32 { return pair(FAR - origin.y, FAR + furthest_of(origin, cells, heading_of(way)).w); }

// A footing is a polygon. Its corners are its furthest cells along each way and between them, in turn.
const CORNERS = 2u * WAYS;

// The way that faces the side from this corner to the next.
fn way_after(corner: u32) -> u32 { return (corner + 1u) / 4u % 4u + (corner + 1u) / 2u % 2u * 4u; }

fn bearing_of(corner: u32) -> vec3i {
    return heading_of(way_after(corner)) + heading_of(way_after(corner + CORNERS - 1u)) * i32(corner % 2u);
}

// Their reach towards a corner, over the coordinate that then fixes the other.
fn corner_at(origin: vec3i, cells: u32, corner: u32) -> u32 {
    let bearing = bearing_of(corner);
    let furthest = furthest_of(origin, cells, bearing);
    return pair(select(furthest.x, furthest.z, abs(bearing.x) == 1), FAR + furthest.w);
}

fn column_of_corner(word: u32, corner: u32) -> vec2i {
    let bearing = bearing_of(corner).xz;
    let known = halves(word).x;
    let reached = halves(word).y - FAR;
    return select(vec2i(known, (reached - known * bearing.x) * bearing.y), vec2i((reached - known * bearing.y) * bearing.x, known), abs(bearing.x) == 1);
}

// A cell in line with an edge of a body's footing.
fn pivot_of(id: u32, way: u32) -> vec3i {
    let heading = heading_of(way);
    let edge = halves(solid_bodies.items[id].stance.edges[way]) - FAR;
    return select(vec3i(heading.x, 0, 0), heading, heading.x == 0) * edge.y - UP * edge.x;
}

// Its centre of mass from the edge of such a cell, outwards and up, in sixteenths.
fn arm_from(id: u32, pivot: vec3i, heading: vec3i) -> vec2i {
    let arm = solid_bodies.items[id].stance.centre - 16 * pivot;
    return vec2i(projected(dot(arm, heading) - 8 * stride_of(heading), heading), arm.y + 8);
}

fn arm_of(id: u32, way: u32) -> vec2i { return arm_from(id, pivot_of(id, way), heading_of(way)); }

// Has it try the untried way in which its weight is furthest out. A diagonal roughens it more, so must be
// clearly best. A new axis roughens it for good, so comes last.
fn tipped(id: u32, standing: Body) -> Body {
    let untried = solid_bodies.items[id].stance.untried;
    if untried == 0u { return standing; }
    let dice = hash_cell(standing.low, tick.salt) % WAYS;
    var best = vec2u(0u);
    for (var turn = dice; turn < dice + WAYS; turn++) {
        let way = turn % WAYS;
        let arm = select(arm_of(id, way).x, halves(solid_bodies.items[id].stance.edges[way]).y, standing.roll != 0);
        let favour = select(0u, 1u << 30u, shares_axis(standing.attitude, heading_of(way)));
        let merit = (favour + u32(max(arm, 1)) * select(8u, 7u, way >= 4u)) * ((untried >> way) & 1u);
        if merit > best.x { best = vec2u(merit, way); }
    }
    solid_bodies.items[id].stance.untried = untried & ~(1u << best.y);
    var body = standing;
    body.mode = TURNING;
    body.is_trying = 1u;
    var pivot = pivot_of(id, best.y);
    body.heading = heading_of(best.y);
    body.centre = arm_of(id, best.y);
    if body.roll != 0 {
        body.roll = halves(solid_bodies.items[id].stance.edges[best.y]).x * ROLL_UNIT;
        pivot = middle_cell(id);
        // Its weight acts about an eighth of its length over its buoyancy.
        body.centre = vec2i(0, 2 * span_of(body));
    }
    body.inertia = dot(body.centre / 16, body.centre / 16) + gyration_of(body, body.heading);
    body = pivoted(body, pivot);
    body.centre = arm_turned_back(body.centre, body.shears);
    return body;
}

fn middle_cell(id: u32) -> vec3i { return (solid_bodies.items[id].stance.centre + 8) / 16; }

// Gives a body the shears of its attitude, as they are from a new pivot.
fn pivoted(start: Body, pivot: vec3i) -> Body {
    var body = start;
    let attitude = attitude_from(body.attitude, pivot, body.heading);
    body.pivot = pivot;
    body.phases = attitude.phases;
    body.first_tilt = attitude.tilt;
    body.tilt = attitude.tilt;
    body.next_tilt = attitude.tilt;
    body.first_shears = shears_at(attitude.tilt, 0);
    body.shears = body.first_shears;
    body.next_shears = body.first_shears;
    return body;
}

// Its length along a heading, and its height.
fn profile_of(body: Body, heading: vec3i) -> vec2i {
    let size = body.high - body.low + 1;
    return vec2i(projected(dot(size, abs(heading)), heading), size.y);
}

fn span_of(body: Body) -> i32 { return max(profile_of(body, body.heading).x, profile_of(body, body.heading).y); }

// The square of its radius of gyration about its centre.
fn gyration_of(body: Body, heading: vec3i) -> i32 { return dot(profile_of(body, heading), profile_of(body, heading)) / 12 + 1; }

// Turns too small to be true to its shape would wear it away, so it starts only with room for two cells.
fn least_tilt(body: Body) -> i32 { return tilt_after(body.first_tilt, QUARTER_TURN / max(span_of(body), 4)); }
