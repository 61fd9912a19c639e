// The four octants of half a block as bodies of heat, and the sums that move it.

import package::fixed::quotients;
import package::grid::row::{Row, code_in, row_of, same_class};
import package::heat::block::counts_of;
import package::heat::field::DEGREE;
import package::heat::properties::body_of;

struct Octants {
    // As stored, but never 0. Cells that it is too hot or cold for have already pulled on it.
    temperature: vec4i,
    // The weight of all that has that temperature, and 2³⁰ over it.
    weight: vec4u,
    inverse: vec4u,
    // The mean of the cells'.
    conductance: vec4u,
    // What a stored 0 stands for.
    rest: vec4i,
}

const SHARE_BITS = 14u;
// A part in 512 and a sixteenth of a degree in each step, so that red heat is gone in three minutes.
const SEEPAGE_BITS = 9u;

// Fourteen random bits for each octant. Rounding by them loses no heat on average, however little moves.
fn dither_of(random: u32) -> vec4i {
    return vec4i((vec4u(random) * vec4u(1u, 0x9e3779b9u, 0x21f0aaadu, 0x735a2d97u)) >> vec4u(32u - SHARE_BITS));
}

// The temperatures after `weight` of each octant, at most all of it, has gone to the `goal`.
fn drawn_towards(octants: Octants, goal: vec4i, weight: vec4u, dither: vec4i) -> vec4i {
    let share = vec4i((weight * octants.inverse) >> vec4u(30u - SHARE_BITS));
    return octants.temperature + (((goal - octants.temperature) * share + dither) >> vec4u(SHARE_BITS));
}

// `sum` over `weight`, in degrees, as a stored temperature.
fn mean_of(sum: vec4u, weight: vec4u) -> vec4i { return vec4i(quotients(sum, weight)) * DEGREE; }

// By long division, in two digits.
fn inverse_of(weight: vec4u) -> vec4u {
    let high = quotients(vec4u(1u << 15u), weight);
    return (high << vec4u(15u)) + quotients(((1u << 15u) - high * weight) << vec4u(15u), weight);
}

// Takes a turn for each class among the cells of `matter`.
fn octants_of(cells: Row, matter: u32, stored: vec4i, air: i32, dither: vec4i) -> Octants {
    let present = select(stored, vec4i(air), stored == vec4i(0));
    var capacity = vec4u();
    var at_rest = vec4u();
    var conductance = vec4u();
    var coupling = vec4u();
    var pull = vec4u();
    var left = matter;
    loop {
        let code = code_in(cells, firstTrailingBit(left) & 31u);
        let alike = left & same_class(cells, row_of(code));
        let body = body_of(code);
        let counts = counts_of(alike);
        capacity += counts * body.capacity;
        at_rest += counts * (body.capacity * u32(clamp(air, body.range.x, body.range.y) / DEGREE));
        conductance += counts * body.conductance;

        let limit = clamp(present, vec4i(body.range.x), vec4i(body.range.y));
        let weight = select(vec4u(0u), counts * body.coupling, (limit != present) | vec4(body.capacity == 0u));
        coupling += weight;
        pull += weight * (vec4u(clamp(limit, present - body.reach.y, present + body.reach.x)) / u32(DEGREE));
        left &= ~alike;
        continuing { break if left == 0u; }
    }

    let rest = select(mean_of(at_rest, capacity), vec4i(air), capacity == vec4u(0u));
    var temperature = select(stored, rest, stored == vec4i(0));
    // Heat also seeps away from within, or the last of it would keep a world awake for hours.
    let seepage = sign(rest - temperature) * (1 + (abs(rest - temperature) >> vec4u(SEEPAGE_BITS)));
    temperature += select(vec4i(0), seepage, coupling == vec4u(0u));

    let weight = capacity + coupling;
    var octants = Octants(temperature, weight, inverse_of(weight), quotients(conductance, counts_of(matter)), rest);
    let goal = mean_of(pull, coupling);
    octants.temperature = select(drawn_towards(octants, goal, coupling, dither), goal, capacity == vec4u(0u));
    return octants;
}

fn mirrored_x(it: Octants) -> Octants { return Octants(it.temperature.yxwz, it.weight.yxwz, it.inverse, it.conductance.yxwz, it.rest); }
fn mirrored_z(it: Octants) -> Octants { return Octants(it.temperature.zwxy, it.weight.zwxy, it.inverse, it.conductance.zwxy, it.rest); }

// The temperatures after heat has crossed so many faces of cells to or from the `others`. Their
// middles are two cells apart, and they meet on every other step. At most they come level.
fn exchanged(octants: Octants, others: Octants, contacts: vec4u, dither: vec4i) -> vec4i {
    let lighter = min(octants.weight, others.weight);
    let passed = min(contacts * min(octants.conductance, others.conductance), lighter);
    // What has crossed goes straight on at the next step, which would spread it too fast without this.
    let excess = (passed * quotients(passed << vec4u(SHARE_BITS), lighter + passed)) >> vec4u(SHARE_BITS);
    return drawn_towards(octants, others.temperature, min(passed - excess, lighter / 2u), dither);
}
