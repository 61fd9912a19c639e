// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::fixed::{CELL_A_TICK, ONE, halves, quotient, signed_halves};
import package::flight::flyers::{LONGEST_LAG, PLACE_UNIT, SPEED_UNIT, aloft_in};
import package::flight::launch::{launch, launch_from, scatter};
import package::flow::downpipes::hold_back;
import package::flow::level::COARSE_SPEED;
import package::flow::nozzles::{Walls, free_fall, may_spurt, spurt_of, with_side};
import package::flow::strata::{
    HANGS, LIP, ON_TOP, PRESSED, SEALED, STEP_TICKS, SUBSTEPS, Stratum, StratumState, UNREST, floor_of, has, heading_of,
    opposite, roof_of,
};
import package::flow::tiles::{first_of, length_of};
import package::flow::windows::{FASTEST, flux_through};
import package::grid::addressing::{has_bit, is_inside, row_index};
import package::grid::cells::code_at;
import package::grid::row::{EMPTY, class_of};
import package::grid::tiles::cell_in;
import package::random::{hash, hash_cell};
import package::sim::tick::tick;

var<storage, read> strata: array<Stratum>;
var<storage, read_write> flow_state: array<StratumState>;

// A slower cell would land before it had left its column.
const SLOWEST_THROW = SPEED_UNIT / 5;
// The cells of a step come from up to this many columns, in line behind the lip.
const MOST_COLUMNS = STEP_TICKS * FASTEST / CELL_A_TICK;
// More from the top of one column would pit the surface.
const MOST_DRAWN = 3;
// Multiples of it round a steady fraction of a cell evenly over the steps.
const GOLDEN_RATIO = 40503u;

// How far a shaft's inflow is followed: to the mouth of a pipe, and along that. A longer pipe is trusted.
const WIDEST_SHAFT = 8;
const LONGEST_PIPE = 96;

// What leaves by one window: its heights, its speed in SPEED_UNITs, the highest surface behind it, and the column outside.
struct Jet { side: u32, sill: i32, lintel: i32, speed: i32, drift: vec2i, feed: i32, mouth: vec2i }

// A jet narrows as it leaves, so it is faster than in its window, but no faster than a fall from the surface.
fn velocity_at(jet: Jet, cell: vec3i) -> vec3i {
    let speed = max(clamp(free_fall(jet.feed - cell.y * ONE - ONE / 2), jet.speed, jet.speed * 5 / 3), SLOWEST_THROW);
    let along = heading_of(jet.side) * speed + jet.drift;
    return vec3i(along.x, 0, along.y) + scatter(hash_cell(cell, tick.salt), speed / 16);
}

struct Fastest { side: u32, speed: i32 }

fn on_fastest_side(speeds: vec4i) -> Fastest {
    let keys = speeds * 4 + vec4i(0, 1, 2, 3);
    let key = max(max(keys.x, keys.y), max(keys.z, keys.w));
    return Fastest(u32(key & 3), key >> 2u);
}

fn is_own(cell: vec3i, stratum: Stratum) -> bool {
    let is_aloft = has_bit(aloft_in(row_index(cell)), cell);
    return !is_aloft && class_of(code_at(cell)) == class_of(stratum.code);
}

// The surface that presses on a shaft: the first that lies upstream of it, beyond a full pipe. Its body's highest
// may be a film on a raft, which its own spray would keep there for ever.
fn surface_behind(shaft: u32) -> i32 {
    var at = shaft;
    var is_piped = false;
    for (var gone = 0; gone < select(WIDEST_SHAFT, LONGEST_PIPE, is_piped); gone++) {
        let inflow = on_fastest_side(-flow_state[at].motion.speeds);
        let next = first_of(strata[at].links[inflow.side]);
        if inflow.speed <= 0 || floor_of(flow_state[next].level) * ONE > flow_state[at].level.top { return 0; }
        let is_pressed = has(flow_state[next].motion.status, PRESSED);
        if is_piped && !is_pressed { return flow_state[next].level.head; }
        is_piped = is_pressed;
        at = next;
    }
    return select(0, flow_state[shaft].motion.feed, is_piped);
}

fn spurt_from(at: u32) -> vec2i {
    let own = flow_state[at].level;
    var walls = Walls(roof_of(own), 0u);
    for (var side = 0u; side < 4u; side++) {
        let link = strata[at].links[side];
        walls = with_side(walls, own, flow_state[first_of(link) + max(length_of(link), 1u) - 1u].level, link);
    }
    var state = flow_state[at];
    if !may_spurt(state, walls.count) { return vec2i(0); }
    state.motion.feed = min(state.motion.feed, surface_behind(at));
    return spurt_of(state, walls);
}

fn spurt(at: u32) {
    let stratum = strata[at];
    let it = spurt_from(at);
    var cell = cell_in(halves(stratum.column), halves(stratum.tops).x + max(stratum.gain, 0));
    while it.y != 0 && cell.y > it.x {
        cell.y--;
        if is_own(cell, stratum) { launch(cell, vec3i(0, it.y, 0) + scatter(hash_cell(cell, tick.salt), it.y / 8)); }
    }
    if it.y != 0 { flow_state[at].motion.extra = min(flow_state[at].motion.extra, 0); }
}

// Where the `nth` cell that is drawn from over the window starts: in layers outside it, as far as they are clear.
fn start_of(jet: Jet, nth: u32, own: u32) -> vec3i {
    let layer = quotient(nth, u32(jet.lintel - jet.sill));
    var start = cell_in(jet.mouth, jet.sill + i32(nth) - i32(layer) * (jet.lintel - jet.sill));
    for (var gone = 0u; gone < min(layer, u32(MOST_COLUMNS)); gone++) {
        let next = start + cell_in(heading_of(jet.side), 0);
        if !is_inside(next) || (code_at(next) != EMPTY && class_of(code_at(next)) != class_of(own)) { break; }
        start = next;
    }
    return start;
}

// Throws up to `wanted` of a stratum's cells, from under `top` down, and says how many. Those over the window start outside it.
fn throw_from(at: u32, jet: Jet, top: i32, wanted: i32, drawn: ptr<function, u32>) -> i32 {
    let stratum = strata[at];
    var cell = cell_in(halves(stratum.column), top);
    var thrown = 0;
    while cell.y > jet.sill && thrown < wanted {
        cell.y--;
        if !is_own(cell, stratum) { continue; }
        var start = cell;
        if cell.y >= jet.lintel {
            start = start_of(jet, *drawn, stratum.code);
            *drawn += 1u;
        }
        launch_from(cell, start, velocity_at(jet, start));
        thrown++;
    }
    flow_state[at].motion.extra += thrown * ONE;
    return thrown;
}

// The stratum behind this one, if it flows most towards it, or else 0. So no two lips have the same one.
fn feeder_of(at: u32, side: u32) -> u32 {
    let behind = first_of(strata[at].links[opposite(side)]);
    let is_fastest = on_fastest_side(flow_state[behind].motion.speeds).side == side;
    let feeds = is_fastest && first_of(strata[behind].links[side]) == at && !has(flow_state[behind].motion.status, LIP);
    return select(0u, behind, feeds && spurt_from(behind).y == 0);
}

fn spill(lip: u32, side: u32, link: u32) {
    let own = flow_state[lip].level;
    let other = flow_state[first_of(link)].level;
    let flux = flux_through(own, other, side, flow_state[lip].motion.speeds[side]);
    if !flux.is_spilt { return; }
    let lintel = min(roof_of(own), roof_of(other));
    let dither = (hash(strata[lip].column + side) + tick.index / u32(STEP_TICKS) * GOLDEN_RATIO) % u32(ONE);
    var wanted = (flux.volume * (STEP_TICKS * SUBSTEPS) + i32(dither)) / ONE;

    let drift = signed_halves(own.velocity) * (1 - abs(heading_of(side))) / (CELL_A_TICK / SPEED_UNIT / COARSE_SPEED);
    let feed = flow_state[lip].motion.feed;
    let mouth = halves(strata[lip].column) + heading_of(side);
    var jet = Jet(side, floor_of(own), lintel, flux.speed / (CELL_A_TICK / SPEED_UNIT), drift, feed, mouth);
    var at = lip;
    var drawn = 0u;
    for (var column = 0; column < MOST_COLUMNS && wanted > 0 && at != 0u; column++) {
        jet.sill = max(jet.sill, floor_of(flow_state[at].level));
        jet.lintel = min(jet.lintel, roof_of(flow_state[at].level));
        if jet.sill >= jet.lintel { break; }
        let top = halves(strata[at].tops).x + max(strata[at].gain, 0);
        let is_deep = min(roof_of(flow_state[at].level), feed / ONE) > jet.lintel + 1;
        let is_open = has(strata[at].density_and_traits, ON_TOP) && !has(flow_state[at].motion.status, PRESSED);
        // A gap at the foot of a deep stack would part it, unless it is of one cell. So an open one gives its top cells.
        let draws = is_deep && is_open && top > jet.lintel && top < jet.sill + LONGEST_LAG / PLACE_UNIT;
        let most = select(select(wanted, i32(column <= 1), is_deep), min(wanted, MOST_DRAWN), draws);
        wanted -= throw_from(at, jet, select(min(top, jet.lintel), top, draws), most, &drawn);
        at = select(feeder_of(at, side), 0u, is_deep && !draws);
    }
    // What found no cell to carry it stays, unless its body has none.
    if feed != 0 { flow_state[lip].motion.extra += wanted * ONE; }
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let lip = item_of(thread);
    if !has(flow_state[lip].motion.status, UNREST) { return; }
    if has(strata[lip].density_and_traits, HANGS) && has(flow_state[lip].motion.status, SEALED) {
        hold_back(halves(strata[lip].column), floor_of(flow_state[lip].level), halves(strata[lip].tops).x);
    }
    spurt(lip);
    if !has(flow_state[lip].motion.status, LIP) { return; }
    for (var side = 0u; side < 4u; side++) {
        let link = strata[lip].links[side];
        if link != 0u { spill(lip, side, link); }
    }
}
