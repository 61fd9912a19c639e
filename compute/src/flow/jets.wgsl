// What leaves a lip by one side in a step, and the cells outside in which it could start.
//
//        │ solid │                A hole holds one layer of cells, and passes several in a step. So those
//        │───────│ 1  2  3        of a jet are made in the air outside, layer by layer, and the body gives up
//    ⇒   │  lip  │ 1  2  3        as many from its surface. Jets cross, so each claims its cells first.
//        │───────│ 1  2  3
//
// Under a low roof, the jets from the rim of a hole in a floor would meet head on and choke it. So they are
// turned down: their layers lie just under the rim.
//
// From Rust: CLAIM_SLOTS.

import package::fixed::{CELL_A_TICK, ONE, halves, quotient};
import package::flow::strata::{
    ASLEEP, DEEP, LIP, STEP_TICKS, SUBSTEPS, Stratum, StratumState, floor_of, has, heading_of, is_under_low_roof, roof_of,
};
import package::flow::tiles::{first_of, length_of};
import package::flow::windows::{FASTEST, flags_in, flux_through};
import package::grid::addressing::{is_inside, number_of};
import package::grid::tiles::cell_in;
import package::random::hash;

var<storage, read> strata: array<Stratum>;
var<storage, read_write> flow_state: array<StratumState>;
var<storage, read_write> jet_claims: Claims;

struct Claims {
    // Copies of the tick's, which the later passes have no binding left for.
    tick_index: atomic<u32>,
    salt: atomic<u32>,
    // The highest ticket wins a cell, and its holder empties the slot again.
    slots: array<atomic<u32>, CLAIM_SLOTS>,
}

const MOST_LAYERS = STEP_TICKS * FASTEST / CELL_A_TICK + 1;
// Multiples of it round a steady fraction of a cell evenly over the steps.
const GOLDEN_RATIO = 40503u;
// Jets have room to fall into a wider hole.
const WIDEST_CHOKED = 16;
const WIDEST_BEND = 3;

struct Jet {
    side: u32,
    rank: u32,
    salt: u32,
    // The lowest cell of its first layer, the height of a layer, and how far up each its order begins.
    mouth: vec3i,
    height: i32,
    turn: u32,
    speed: i32,
    // The cells that flowed over the lip, and how many it claims, since some will be taken.
    cells: i32,
    claims: i32,
    is_under_rim: bool,
}

fn step_salt() -> u32 { return atomicLoad(&jet_claims.salt); }

// The open columns before a lip, and the stratum after them, which is 0 for a wall.
struct Crossing { width: i32, end: u32 }

// Goes out from a lip at a height, over at most `widest` columns. With `under_roof` it keeps to a hole under a low roof.
fn crossing_from(lip: u32, side: u32, y: i32, widest: i32, under_roof: bool) -> Crossing {
    var it = Crossing(-1, lip);
    var has_left = false;
    loop {
        it = Crossing(it.width + 1, stratum_beside(it.end, side, y));
        let level = flow_state[it.end].level;
        has_left = under_roof && (floor_of(level) == y || !is_under_low_roof(flow_state[lip], level));
        continuing { break if it.end == 0u || it.width == widest || has_left; }
    }
    return it;
}

// The width of the hole before a full lip, if a low roof covers it and a wall or more liquid faces it. Or else 0.
fn choked_width(lip: u32, side: u32) -> i32 {
    let sill = floor_of(flow_state[lip].level);
    let hole = crossing_from(lip, side, sill, WIDEST_CHOKED, true);
    let far = flow_state[hole.end];
    return select(0, hole.width, hole.end == 0u || (floor_of(far.level) == sill && has(far.motion.status, LIP)));
}

// Whether a jet meets a wall so soon that it is in the bend of a pipe. Unless it turned down, it would choke that.
fn is_in_bend(lip: u32, jet: Jet) -> bool { return crossing_from(lip, jet.side, jet.mouth.y, WIDEST_BEND, false).end == 0u; }

// Every pass of a step must get the same, or a claim would be left behind.
fn jet_from(lip: u32, side: u32) -> Jet {
    let own = flow_state[lip].level;
    let link = strata[lip].links[side];
    if link == 0u || !has(flow_state[lip].motion.status, LIP) || has(flags_in(own), ASLEEP) { return Jet(); }
    let other = flow_state[first_of(link)].level;
    let flux = flux_through(own, other, side, flow_state[lip].motion.speeds[side]);
    let phase = atomicLoad(&jet_claims.tick_index) / u32(STEP_TICKS) * GOLDEN_RATIO;
    let dither = hash(strata[lip].column + side) + phase;
    let cells = select(0, (max(flux.volume, 0) * (STEP_TICKS * SUBSTEPS) + i32(dither % u32(ONE))) / ONE, flux.is_spilt);

    let lintel = min(roof_of(own), roof_of(other));
    var low = min((own.base + ONE / 2) / ONE, lintel - 1);
    var height = clamp(min((own.top + ONE / 2) / ONE, lintel) - low, 1, DEEP);
    var layers = MOST_LAYERS;
    var width = 0;
    if cells != 0 { width = choked_width(lip, side); }
    if width != 0 {
        // They are as deep as it runs in a step, so the hole passes no more than a window of its area would.
        let passed = flux.speed / (CELL_A_TICK / ONE) * STEP_TICKS;
        height = clamp((passed + i32(phase % u32(ONE))) / ONE, 1, MOST_LAYERS);
        low = floor_of(own) - height;
        layers = min(width, MOST_LAYERS);
    }
    let mouth = cell_in(halves(strata[lip].column) + heading_of(side), low);
    let claims = select(0, min(3 * cells + 1, layers * height), cells != 0);
    let rank = u32(halves(strata[lip].rank_and_floor).x);
    return Jet(side, rank, step_salt(), mouth, height, hash(dither) >> 16u, flux.speed, cells, claims, width != 0);
}

// The stratum on this side whose gap holds a height, or else 0.
fn stratum_beside(at: u32, side: u32, y: i32) -> u32 {
    let link = select(strata[at].links[side], 0u, at == 0u);
    var found = 0u;
    for (var other = first_of(link); other < first_of(link) + length_of(link); other++) {
        if floor_of(flow_state[other].level) <= y && y < roof_of(flow_state[other].level) { found = other; }
    }
    return found;
}

struct Claim { cell: vec3i, layer: i32, slot: u32, ticket: u32 }

fn remainder(dividend: u32, divisor: i32) -> i32 { return i32(dividend) - i32(quotient(dividend, u32(divisor))) * divisor; }

// A slot and a ticket together say which jet wants which cell, so none can take another's for its own. The nearest lip wins.
fn claim_of(jet: Jet, nth: i32) -> Claim {
    let layer = i32(quotient(u32(nth), u32(jet.height)));
    let mouth = jet.mouth;
    let cell = mouth + cell_in(heading_of(jet.side) * layer, remainder(u32(nth) + jet.turn, jet.height));
    let name = hash(number_of(cell) ^ jet.salt);
    let precedence = u32(MOST_LAYERS - layer) * 4u + (jet.side + name) % 4u;
    let depth = select(0u, u32(mouth.y + jet.height - cell.y), jet.is_under_rim);
    return Claim(cell, layer, name % CLAIM_SLOTS, (precedence << 27u) | (depth << 22u) | (jet.rank << 14u) | (name / CLAIM_SLOTS));
}
const_assert MOST_LAYERS < 8 && CLAIM_SLOTS >= (1u << 18u);

fn stake(claim: Claim) { if is_inside(claim.cell) { atomicMax(&jet_claims.slots[claim.slot], claim.ticket); } }

fn holds(claim: Claim) -> bool { return is_inside(claim.cell) && atomicLoad(&jet_claims.slots[claim.slot]) == claim.ticket; }

fn release(claim: Claim) { atomicStore(&jet_claims.slots[claim.slot], 0u); }
