// From Rust: stirred_chunks.

import package::bits::without_lowest_bit;
import package::grid::addressing::is_inside;
import package::grid::cells::row_at;
import package::heat::field::{change_stored, stored_at};
import package::heat::octant_phases::{GAS, SOLID, octant_phases, phase_flips, phase_in, phases_index, row_of_octants};
import package::heat::properties::insulates;
import package::heat::warmth::mark_warm;
import package::sim::half::EVEN;

// The search goes up, out in eight directions, and down. Overhead it goes further, which keeps up with any fall.
const RAYS = 10u;
const STEPS_ASIDE = 6;
const STEPS_UP_FOR_EACH = 5;

// A diagonal ray takes x and z in turn, so that it slips through no slanting wall.
fn step_of(ray: u32, taken: i32) -> vec3i {
    let signs = 1 - 2 * vec2i((vec2u(ray) >> vec2u(0u, 1u)) & vec2u(1u));
    let along_x = select(signs.y > 0, (taken & 1) == 0, ray > 4u);
    let aside = select(vec3i(0, 0, select(signs.x, signs.y, ray > 4u)), vec3i(signs.x, 0, 0), along_x);
    return select(aside, vec3i(0, signs.x, 0), ray == 0u || ray == RAYS - 1u);
}

// An octant's phase at the last step, and now. Past the world's edge it has none of the four.
fn phases_of(octant: vec3i) -> vec2u {
    let index = select(0u, phases_index(octant), is_inside(octant));
    let now = phase_in(atomicLoad(&octant_phases[index]), octant);
    return select(vec2u(SOLID + 1u), vec2u(now ^ phase_in(phase_flips[index], octant), now), is_inside(octant));
}

// Whether it had this phase at the last step, and nothing else has entered it since.
fn could_supply(phases: vec2u, phase: u32) -> bool { return phases.x == phase && (phases.y == phase || phases.y == GAS); }

// The nearest octant that matter could have come from, or `octant` itself.
fn origin_of(octant: vec3i, phase: u32, rays: u32) -> vec3i {
    var origin = octant;
    var nearest = STEPS_ASIDE + 1;
    var ray = 0u;
    var taken = 0;
    var place = octant;
    loop {
        place += 2 * step_of(ray, taken);
        taken++;
        let phases = phases_of(place);
        let distance = select(taken, (taken + STEPS_UP_FOR_EACH - 1) / STEPS_UP_FOR_EACH, ray == 0u);
        let is_found = could_supply(phases, phase) && distance < nearest;
        origin = select(origin, place, is_found);
        nearest = select(nearest, distance, is_found);
        let is_open = phases.x != phase && (phases.y == phase || max(phases.x, phases.y) == GAS);
        let ends = !is_open || distance >= nearest;
        ray += u32(ends);
        taken = select(taken, 0, ends);
        place = select(place, octant, ends);
        continuing { break if ray == rays || nearest == 1; }
    }
    // The underside of what fell is its coldest part, so the octant within speaks better for it.
    let within = origin + vec3i(0, 2, 0);
    return select(origin, within, origin.y > octant.y && phase != SOLID && could_supply(phases_of(within), phase));
}

// Wall counts as a solid, and so stops every ray. But a solid must not take the heat of what is behind it.
fn has_wall(octant: vec3i, origin: vec3i, phase: u32) -> bool {
    var wall = 0u;
    for (var line = select(8, 0, phase == SOLID); line < 8; line++) {
        let cell = select(octant, origin, line >= 4) + vec3i(0, line & 1, (line >> 1u) & 1);
        wall |= insulates(row_at(cell)) >> u32(cell.x & 31);
    }
    return (wall & 3u) != 0u;
}

// With no origin, what appeared in a gas is new and at rest, and what took other matter's place has its heat.
// That can only have sunk, so only the first ray is tried for it.
fn carried_into(octant: vec3i, phase: u32, was_empty: bool, own: i32) -> i32 {
    let origin = origin_of(octant, phase, select(1u, RAYS, was_empty));
    let has_origin = any(origin != octant) && !has_wall(octant, origin, phase);
    return select(select(own, 0, was_empty), stored_at(origin), has_origin);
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
