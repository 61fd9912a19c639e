// From Rust: LIST_GROUP_SIZE, has_item, item_of.

import package::fixed::{CELL_A_TICK, ONE, halves, magnitude, signed_halves};
import package::flight::flyers::{SPEED_UNIT, aloft_in};
import package::flight::launch::{launch, scatter};
import package::flow::downpipes::discharge_of;
import package::flow::jets::{Jet, claim_of, flow_state, holds, is_in_bend, jet_from, release, step_salt, strata};
import package::flow::level::COARSE_SPEED;
import package::flow::lift::code_for;
import package::flow::nozzles::{HEADROOM, LEAST_HEAD, Walls, free_fall, may_spurt, spurt_of, spurt_speed, with_side};
import package::flow::strata::{
    DEEP, FALL_STEPS, FALSE_FLOOR, FUNDED, PRESSED, STEP_TICKS, Stratum, UNREST, floor_of, has, heading_of, may_rise, roof_of,
};
import package::flow::tiles::{first_of, length_of};
import package::grid::addressing::{has_bit, row_index};
import package::grid::cells::{change_cell, code_at};
import package::grid::dirty::mark_dirty;
import package::grid::row::{EMPTY, class_of};
import package::grid::tiles::cell_in;
import package::random::hash_cell;

// A slower cell would land before it had left its column.
const SLOWEST_THROW = SPEED_UNIT / 5;

// How far a shaft's inflow is followed: to the mouth of a pipe, and along that. A longer pipe is trusted.
const WIDEST_SHAFT = 8;
const LONGEST_PIPE = 96;
// A hole needs so much more head to spurt, for each cell that stands on it.
const PIERCING_HEAD = 4 * ONE;

// A jet narrows as it leaves, so it is faster than in its window, but no faster than a fall from the surface.
fn velocity_at(lip: u32, jet: Jet, cell: vec3i, turns_down: bool) -> vec3i {
    let heading = heading_of(jet.side);
    let drift = signed_halves(flow_state[lip].level.velocity) * (1 - abs(heading)) / (CELL_A_TICK / SPEED_UNIT / COARSE_SPEED);
    let in_window = heading * max(jet.speed / (CELL_A_TICK / SPEED_UNIT), 1) + drift;
    let pace = magnitude(in_window);
    let speed = clamp(free_fall(flow_state[lip].motion.feed - cell.y * ONE - ONE / 2), pace, pace * 5 / 3);
    // Both parts gain alike, or the two faces of a slanting hole would throw a jet each.
    let level = in_window * speed / pace;
    let outward = dot(level, heading);
    let along = select(cell_in(level + heading * max(SLOWEST_THROW - outward, 0), 0), vec3i(0, -max(speed, SLOWEST_THROW), 0), turns_down);
    return along + scatter(hash_cell(cell, step_salt()), speed / 16);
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

// What has come up through a false floor spurts too, as from a nozzle.
fn spurt_from_hole(at: u32, top: i32) -> vec2i {
    let floor = floor_of(flow_state[at].level);
    let rises = may_rise(strata[at], flow_state[at].motion.status, strata[at - 1u]);
    let lift = select(0, flow_state[at - 1u].level.head - flow_state[at].level.head, rises);
    let cover = min(halves(strata[at].tops).x - floor, DEEP);
    let spurts = lift >= LEAST_HEAD + cover * PIERCING_HEAD && roof_of(flow_state[at].level) >= floor + HEADROOM;
    let cells = (discharge_of(lift, strata[at].viscosity) * STEP_TICKS + ONE / 2) / ONE;
    return vec2i(max(top - cells, floor), select(0, spurt_speed(lift), spurts));
}

fn spurt(at: u32) {
    let stratum = strata[at];
    var cell = cell_in(halves(stratum.column), halves(stratum.tops).x + max(stratum.gain, 0));
    var it = vec2i(0);
    if has(stratum.density_and_traits, FALSE_FLOOR) {
        it = spurt_from_hole(at, cell.y);
    } else {
        it = spurt_from(at);
        if it.y != 0 { flow_state[at].motion.extra = min(flow_state[at].motion.extra, 0); }
    }
    while it.y != 0 && cell.y > it.x {
        cell.y--;
        if is_own(cell, stratum) { launch(cell, vec3i(0, it.y, 0) + scatter(hash_cell(cell, step_salt()), it.y / 8)); }
    }
}

// Makes and throws the cells that a jet has claimed. It says how many, and for how many more it had room.
fn make_cells(lip: u32, jet: Jet) -> vec2i {
    let turns_down = jet.is_under_rim || (jet.cells != 0 && is_in_bend(lip, jet));
    var counts = vec2i(0);
    for (var nth = 0; nth < jet.claims; nth++) {
        let claim = claim_of(jet, nth);
        if !holds(claim) { continue; }
        release(claim);
        let makes = has(strata[lip].density_and_traits, FUNDED) && code_at(claim.cell) == EMPTY;
        counts += vec2i(i32(makes), i32(!makes));
        if !makes { continue; }
        change_cell(claim.cell, EMPTY, code_for(strata[lip], claim.cell));
        mark_dirty(claim.cell, claim.cell);
        launch(claim.cell, velocity_at(lip, jet, claim.cell, turns_down));
    }
    return counts;
}

// Throws up to so many of the cells in a lip's window, and says how many.
fn throw_own(lip: u32, jet: Jet, wanted: i32) -> i32 {
    let stratum = strata[lip];
    let top = halves(stratum.tops).x + max(stratum.gain, 0);
    var cell = cell_in(halves(stratum.column), min(top, jet.mouth.y + jet.height + 1));
    cell.y = min(cell.y, roof_of(flow_state[first_of(strata[lip].links[jet.side])].level));
    // A gap at the foot of a deep stack would part it, unless it is of one cell.
    let most = select(wanted, min(wanted, 1), top > cell.y + 1);
    var thrown = 0;
    while cell.y > floor_of(flow_state[lip].level) && thrown < most {
        cell.y--;
        if !is_own(cell, stratum) { continue; }
        launch(cell, velocity_at(lip, jet, cell, false));
        thrown++;
    }
    return thrown;
}

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if !has_item(thread) { return; }
    let lip = item_of(thread);
    let is_awake = has(flow_state[lip].motion.status, UNREST);
    if is_awake { spurt(lip); }
    for (var side = 0u; side < 4u; side++) {
        let jet = jet_from(lip, side);
        let counts = make_cells(lip, jet);
        let left = jet.cells - counts.x;
        if left == 0 || !is_awake { continue; }
        let thrown = throw_own(lip, jet, counts.y);
        // What found no cell to carry it stays, unless its body has none.
        flow_state[lip].motion.extra += select(thrown, left, flow_state[lip].motion.feed > FALL_STEPS) * ONE;
    }
}
