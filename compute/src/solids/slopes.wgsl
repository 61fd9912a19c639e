// A ball of cells has flats, and a slope of cells has treads, so by its footing alone one would stand on the other.
// This finds the ways in which the shapes that they stand for would roll.

import package::fixed::magnitude;
import package::grid::addressing::{UP, has_bit};
import package::grid::cells::row_at;
import package::solids::bodies::Body;
import package::solids::matter::{FAR, gives_way, is_structural};
import package::solids::pieces::{centre_of, high_corner, low_corner, pieces};
import package::solids::runs::{GROUND, body_of, run_at};
import package::solids::shears::projected;
import package::solids::stance::{WAYS, heading_of};

// A lower body has too few cells to be told from a box.
const LEAST_HEIGHT = 6;
// Nothing starts on a slope of under one in this.
const GENTLEST = 5;
// The furthest that the ground is sounded behind a body's middle, and the least bump that makes it no slope.
const FURTHEST = 16;
const BUMP = 2;
// An outline is round if none of its first four harmonics is over its radius divided by this, and some slack. A square's fourth is a seventh.
const ROUNDNESS = 14;
const RAYS = 32u;

// The cosines of the rays of a quarter turn, in 256ths.
const COSINES = array(256, 251, 237, 213, 181, 142, 98, 50, 0);

fn cosine_of(ray: u32) -> i32 {
    let folded = abs(i32(ray % RAYS) - 16);
    return COSINES[min(folded, 16 - folded)] * sign(folded - 8);
}

fn phasor_of(ray: u32) -> vec2i { return vec2i(cosine_of(ray), cosine_of(ray + RAYS / 4u)); }

fn is_own(id: u32, cell: vec3i) -> bool { return run_at(cell) != GROUND && body_of(run_at(cell)) == id; }

// The height of the solid under all of a body in a column, within `reach` of a cell. On powder, or with none, it is -FAR.
fn ground_near(id: u32, middle: vec3i, reach: i32) -> i32 {
    var ground = FAR;
    for (var cell = middle + UP * reach; cell.y >= middle.y - reach; cell.y--) {
        let row = row_at(cell);
        if ground == FAR && !has_bit(gives_way(row), cell) { ground = select(-FAR, cell.y, cell.y < 0 || has_bit(is_structural(row), cell)); }
        if is_own(id, cell) { ground = FAR; }
    }
    return select(ground, -FAR, ground == FAR);
}

// By how many 256ths the ground falls along a heading, from `reach` behind a cell to twice as far ahead. It is 0 at a step or a brink.
fn gradient_of(id: u32, foot: vec3i, heading: vec3i, reach: i32) -> i32 {
    let steps = projected(3 * reach, heading);
    var heights = array<i32, 5>();
    for (var at = 0; at < 5; at++) {
        heights[at] = ground_near(id, foot + heading * (steps * at / 4 - steps / 3), 2 * (reach + BUMP));
        if heights[at] == -FAR || (at >= 2 && at % 2 == 0 && heights[at] >= heights[at - 2]) { return 0; }
    }
    let drop = heights[0] - heights[4];
    let strays = 4 * (vec3i(heights[1], heights[2], heights[3]) - heights[4]) - vec3i(3, 2, 1) * drop;
    return select(0, projected(256 * drop / steps, heading), all(abs(strays) < vec3i(4 * BUMP)));
}

// In sixteenths. Shears blur a small box and a small ball alike, so one that is askew is mostly taken for what it was.
fn slack_for(heir: Body) -> vec4i {
    if heir.was_round != 0u { return vec4i(9, 9, 9, 5); }
    return select(vec4i(4, 2, 2, 0), vec4i(7, 6, 6, 0), heir.attitude.tilt == 0);
}

// Whether its outline in an upright plane is a circle of about this radius. Lengths are in sixteenths.
fn is_circle(id: u32, centre: vec3i, heading: vec3i, radius: i32, slack: vec4i) -> bool {
    let stride = max(radius / 32, 8);
    let least = radius / 2 - 16;
    var cosines = vec4i(0);
    var sines = vec4i(0);
    var total = 0;
    for (var ray = 0u; ray < RAYS; ray++) {
        let way = heading * projected(phasor_of(ray).x, heading) + UP * phasor_of(ray).y;
        var reach = radius * 5 / 4 + 32;
        while reach >= least && !is_own(id, (centre + way * reach / 256 + 8) >> vec3u(4u)) { reach -= stride; }
        if reach < least { return false; }
        reach += stride / 2;
        total += reach;
        for (var order = 0u; order < 4u; order++) {
            let term = phasor_of(ray * (order + 1u)) * reach;
            cosines[order] += term.x;
            sines[order] += term.y;
        }
    }
    var sizes = vec4i(0);
    for (var order = 0u; order < 4u; order++) { sizes[order] = magnitude(vec2i(cosines[order], sines[order]) / 128); }
    return all((sizes - slack * i32(RAYS)) * ROUNDNESS <= vec4i(total));
}

// A box can be cut to a hexagon through its middle, but not to either side of that.
fn is_round(id: u32, heading: vec3i, radius: i32, slack: vec4i) -> bool {
    let centre = centre_of(id);
    let aside = vec3i(heading.z, 0, -heading.x) * projected(radius * 2 / 5, heading);
    for (var cut = -1; cut <= 1; cut++) {
        // The side cuts of a log that lies askew are off centre.
        if !is_circle(id, centre + aside * cut, heading, radius, slack + vec4i(abs(cut) * radius, 0, 0, 0)) { return false; }
    }
    return true;
}

// A bit for each way in which a body is round and its ground falls, and over those one for each that is about the steepest.
fn downhill_of(id: u32, heir: Body) -> u32 {
    let low = low_corner(id);
    let size = high_corner(id) - low + 1;
    let stands = atomicLoad(&pieces.items[id].piece.footing[0]) != 0u && atomicLoad(&pieces.items[id].piece.is_stack) == 0u;
    if !stands || size.y < LEAST_HEIGHT || 4 * min(size.x, size.z) < 3 * size.y { return 0u; }
    let foot = low + size / 2 * vec3i(1, 0, 1) - UP;
    var gradients = array<i32, WAYS>();
    var steepest = 1;
    for (var way = 0u; way < WAYS; way++) {
        let gradient = gradient_of(id, foot, heading_of(way), clamp(3 * size.y / 8, 3, FURTHEST));
        if gradient * GENTLEST >= 256 && is_round(id, heading_of(way), 8 * size.y, slack_for(heir)) { gradients[way] = gradient; }
        steepest = max(steepest, gradients[way]);
    }
    var ways = 0u;
    for (var way = 0u; way < WAYS; way++) { ways |= (u32(gradients[way] != 0) | (u32(8 * gradients[way] >= 7 * steepest) << WAYS)) << way; }
    return ways;
}
