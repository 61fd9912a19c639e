// From Rust: stirred_chunks.

import package::bits::without_lowest_bit;
import package::grid::addressing::is_inside;
import package::grid::cells::row_at;
import package::heat::field::{change_stored, stored_at};
import package::heat::octant_phases::{
    GAS, SOLID, cells_by_phase, octant_phases, phase_among, phase_flips, phase_in, phases_index, row_of_octants,
};
import package::heat::properties::insulates;
import package::heat::warmth::mark_warm;
import package::materials::phases::is_mobile;
import package::sim::half::EVEN;

// Each round of the search looks at four more octants overhead, which keeps up with any fall, and one
// further out in each of eight directions. The last looks below.
const ROUNDS = 8u;
const TRIES_IN_ROUND = 12u;
const TRIES = ROUNDS * TRIES_IN_ROUND + 2u;
// What sinks through other matter is slow, and can only have come from just overhead.
const TRIES_OF_SINKER = 4u;

// In octants.
fn offset_of(attempt: u32) -> vec3i {
    let round = i32(attempt / TRIES_IN_ROUND);
    let turn = attempt % TRIES_IN_ROUND;
    // Two bits for each turn from the fourth: the sides, and then the corners.
    let way = vec2i((vec2u(0x225200u, 0x822500u) >> vec2u(2u * turn)) & vec2u(3u)) - 1;
    let aside = vec3i(way.x, 0, way.y) * (round + 1);
    let upright = select(4 * round + i32(turn) + 1, -1 - i32(turn), round == i32(ROUNDS));
    return select(aside, vec3i(0, upright, 0), turn < 4u);
}

// Whether an octant had this phase at the last step, and nothing else has entered it since.
fn could_supply(octant: vec3i, phase: u32) -> bool {
    let index = select(0u, phases_index(octant), is_inside(octant));
    let now = phase_in(atomicLoad(&octant_phases[index]), octant);
    let before = now ^ phase_in(phase_flips[index], octant);
    return is_inside(octant) && before == phase && (now == phase || now == GAS);
}

// The first cell of an octant that is of this phase.
fn first_cell(octant: vec3i, phase: u32) -> vec3i {
    var corner = -1;
    var cell = octant;
    var is_found = false;
    loop {
        corner++;
        cell = octant + ((vec3i(corner) >> vec3u(0u, 2u, 1u)) & vec3i(1));
        is_found = phase_among(cells_by_phase(row_at(cell)), 1u << u32(cell.x & 31)) == phase;
        continuing { break if is_found || corner == 7; }
    }
    return cell;
}

// Whether matter could have come from `origin` to `octant`. It walks face to face, so no slanting wall is missed.
fn is_way_clear(octant: vec3i, origin: vec3i, phase: u32) -> bool {
    var cell = first_cell(octant, phase);
    var left = clamp(cell, origin, origin + 1) - cell;
    var is_clear = true;
    loop {
        let along_x = abs(left.x) > abs(left.z);
        let step = select(vec3i(0), sign(left), vec3(along_x, left.y != 0, !along_x));
        cell += step;
        left -= step;
        let row = row_at(cell);
        let obstacles = insulates(row) | select(~is_mobile(row), 0u, phase == SOLID);
        is_clear = ((obstacles >> u32(cell.x & 31)) & 1u) == 0u;
        continuing { break if !is_clear || all(left == vec3i(0)); }
    }
    return is_clear;
}

// With no origin, what appeared in a gas is new and at rest, and what took other matter's place has its heat.
fn carried_into(octant: vec3i, phase: u32, was_empty: bool, own: i32) -> i32 {
    let tries = select(TRIES_OF_SINKER, TRIES, was_empty);
    var carried = select(own, 0, was_empty);
    var attempt = 0u;
    loop {
        var origin = octant;
        var is_found = false;
        loop {
            origin = octant + 2 * offset_of(attempt);
            is_found = could_supply(origin, phase);
            attempt++;
            continuing { break if is_found || attempt == tries; }
        }
        // The underside of what fell is its coldest part, so the octant within speaks better for it.
        let within = origin + vec3i(0, 2, 0);
        if origin.y > octant.y && was_empty && could_supply(within, phase) { origin = within; }
        let there = stored_at(origin);
        if is_found && (there == carried || is_way_clear(octant, origin, phase)) {
            carried = there;
            attempt = tries;
        }
        continuing { break if attempt == tries; }
    }
    return carried;
}

@compute @workgroup_size(16, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let item = stirred_chunks.items[group.x];
    let origin = row_of_octants(item.xyz, group.y, thread);
    let flips = phase_flips[phases_index(origin)];
    let phases = atomicLoad(&octant_phases[phases_index(origin)]);
    var entered = (flips | (flips >> 1u)) & (phases | (phases >> 1u)) & (EVEN * u32(item.w));
    for (; entered != 0u; entered = without_lowest_bit(entered)) {
        let octant = origin + vec3i(i32(firstTrailingBit(entered)), 0, 0);
        let own = stored_at(octant);
        let carried = carried_into(octant, phase_in(phases, octant), phase_in(phases ^ flips, octant) == GAS, own);
        change_stored(octant, own, carried);
        if carried != 0 { mark_warm(octant, octant + 1); }
    }
}
