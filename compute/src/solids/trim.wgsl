// How a body lies in a liquid. A slender one that is not stable rolls about its centre until its long axis is level.
// Each roll leaves its cells less spread in height, so rolling comes to an end.

import package::bits::highest_bit;
import package::fixed::{ONE, fraction_of, pair, scaled, square_root};
import package::solids::bodies::{Body, ROLL_UNIT, solid_bodies};
import package::solids::pieces::{high_corner, low_corner, pieces};
import package::solids::shears::{QUARTER_TURN, projected, stride_of};
import package::solids::stance::{WAYS, heading_of, tipped};

// The sums of a larger body would overflow.
const MOST_CELLS = 1u << 20u;
const LONGEST = 1024;
// The variance in height that is worth a roll, in quarters of a square cell. It takes ends that are a cell and a half off the level.
const LEAST_GAIN = 3;
// A stable body rights itself from a heel of one in this.
const HEEL = 8;

fn longest_side(id: u32) -> i32 {
    let size = high_corner(id) - low_corner(id) + 1;
    return max(size.x, max(size.y, size.z));
}

fn may_roll(id: u32) -> bool {
    let is_afloat = pieces.items[id].piece.gauge.level != 0 && atomicLoad(&pieces.items[id].piece.footing[0]) == 0u;
    // A turn would join the pieces of a stack wherever it brought them together.
    let is_whole = atomicLoad(&pieces.items[id].piece.is_stack) == 0u;
    return is_afloat && is_whole && atomicLoad(&pieces.items[id].piece.cell_count) < MOST_CELLS && longest_side(id) <= LONGEST;
}

// By how many bits its spread is shifted down, to fit in a word.
fn coarseness_of(id: u32) -> u32 {
    return max(highest_bit(atomicLoad(&pieces.items[id].piece.cell_count)) + 2u * highest_bit(u32(longest_side(id))), 26u) - 26u;
}

// The nearest half of a cell to its centre of mass.
fn middle_of(id: u32) -> vec3i { return (pieces.items[id].piece.gauge.centre + 4) / 8; }

fn add_to_trim(id: u32, origin: vec3i, cells: u32, is_under: bool) {
    let count = i32(countOneBits(cells));
    let place = 2 * origin + vec3i(i32(firstTrailingBit(cells) + highest_bit(cells)), 0, 0) - middle_of(id);
    let coarseness = coarseness_of(id);
    let half = vec3i((1 << coarseness) / 2);
    let squares = (count * place * place + vec3i(count * (count * count - 1) / 3, 0, 0) + half) >> vec3u(coarseness);
    let products = (count * place * place.yzx + half) >> vec3u(coarseness);
    for (var axis = 0u; axis < 3u; axis++) {
        atomicAdd(&pieces.items[id].piece.spread[axis], squares[axis]);
        atomicAdd(&pieces.items[id].piece.spread[3u + axis], products[axis]);
        if is_under { atomicAdd(&pieces.items[id].piece.draught[axis], count * place[axis]); }
    }
}

// The variance of its cells along a heading and up, and their covariance, in quarters of a square cell.
fn spread_along(id: u32, heading: vec3i) -> vec3i {
    let spread = &pieces.items[id].piece.spread;
    let squares = abs(heading.x) * atomicLoad(&(*spread)[0]) + abs(heading.z) * atomicLoad(&(*spread)[2]);
    let along = squares / stride_of(heading) + heading.x * heading.z * atomicLoad(&(*spread)[5]);
    let lean = heading.x * atomicLoad(&(*spread)[3]) + heading.z * atomicLoad(&(*spread)[4]);
    let means = vec3i(along, atomicLoad(&(*spread)[1]), lean) / i32(atomicLoad(&pieces.items[id].piece.cell_count) >> coarseness_of(id));
    return vec3i(means.xy, projected(means.z, heading));
}

fn length_of_small(vector: vec2i) -> i32 { return square_root(dot(vector, vector)); }

// The roll in ROLL_UNIT that levels the long axis of such a spread. It is 0 for one that is stout, is nearly level, or leans the other way.
fn roll_for(spread: vec3i) -> i32 {
    // It points at twice the axis's slope, and is scaled to 13 bits.
    let double = vec2i(spread.x - spread.y, 2 * spread.z);
    let bits = highest_bit(u32(abs(double.x) | abs(double.y) | 1));
    let shifts = vec2u(max(bits, 12u) - 12u, 12u - min(bits, 12u));
    let slope = (double >> shifts.xx) << shifts.yy;
    let length = length_of_small(slope);
    let gain = (((length - slope.x) << shifts.x) >> shifts.y) / 2;
    let thickness = spread.y - gain;
    if spread.z < 0 || gain < LEAST_GAIN || 2 * gain < thickness || spread.x + gain < 2 * thickness { return 0; }
    let axis = select(vec2i(slope.y, length - slope.x), vec2i(length + slope.x, slope.y), slope.x >= 0);
    return fraction_of(axis.y, length_of_small(axis) + axis.x) / (ONE / (QUARTER_TURN / ROLL_UNIT));
}

// Sets it rolling, if a small heel would grow. One that floats by its hold, or is laden, would spill, and stays as it is.
fn rolled(id: u32, afloat: Body) -> Body {
    let piece = &pieces.items[id].piece;
    let waterplane = i32(atomicLoad(&(*piece).displaced[1]));
    let hold = i32(atomicLoad(&(*piece).hold));
    let under = max(i32(atomicLoad(&(*piece).displaced[0])) + waterplane - hold, 1);
    if 8 * hold > under || atomicLoad(&(*piece).cargo) > afloat.mass / 8u { return afloat; }
    let draught = vec3i(atomicLoad(&(*piece).draught[0]), atomicLoad(&(*piece).draught[1]), atomicLoad(&(*piece).draught[2]));
    // From its centre of buoyancy to that of its mass, in sixteenths.
    let offset = (*piece).gauge.centre - 8 * (middle_of(id) + draught / under) - 8 * (draught % under) / under;
    var untried = 0u;
    for (var way = 0u; way < WAYS; way++) {
        let heading = heading_of(way);
        let spread = spread_along(id, heading);
        let metacentre = scaled(4 * spread.x, fraction_of(waterplane, under));
        let arm = HEEL * projected(dot(offset, heading), heading) + offset.y - metacentre;
        let roll = roll_for(spread);
        solid_bodies.items[id].stance.edges[way] = pair(roll, clamp(arm, 0, 0xffff));
        untried |= u32(arm > 0 && roll > 0) << way;
    }
    if untried == 0u { return afloat; }
    solid_bodies.items[id].stance.centre = (*piece).gauge.centre;
    solid_bodies.items[id].stance.untried = untried;
    var body = afloat;
    body.roll = QUARTER_TURN;
    return tipped(id, body);
}
