// From Rust: stirred_chunks.

import package::bits::highest_bit;
import package::grid::addressing::chunk_index;
import package::grid::cells::load_row;
import package::grid::dirty::{DIRTY_HEAT, raise_dirty};
import package::heat::field::air_temperature;
import package::heat::octant_phases::{cells_by_phase, octant_phases, phase_flips, phases_index, row_of_octants};
import package::heat::properties::is_unsettled;
import package::heat::warmth::mark_warm;
import package::sim::blocks::block_rows;
import package::sim::half::EVEN;

// What `cells_by_phase` finds in a row, and then its unsettled cells.
fn survey_row(index: u32, air: i32) -> vec4u {
    let row = load_row(index);
    return vec4u(cells_by_phase(row), is_unsettled(row, air));
}

@compute @workgroup_size(16, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let chunk = stirred_chunks.items[group.x].xyz;
    let origin = row_of_octants(chunk, group.y, thread);
    let at = block_rows(origin);
    let air = air_temperature();
    let found = survey_row(at.x, air) | survey_row(at.y, air) | survey_row(at.z, air) | survey_row(at.w, air);

    let has = (found.xyz | (found.xyz >> vec3u(1u))) & vec3u(EVEN);
    let phases = has.z | (has.x & ~has.y) | ((has.y | has.z) << 1u);
    let index = phases_index(origin);
    let flips = atomicLoad(&octant_phases[index]) ^ phases;
    phase_flips[index] = flips;
    if flips != 0u {
        atomicStore(&octant_phases[index], phases);
        // One more survey clears the flips.
        raise_dirty(chunk_index(chunk), DIRTY_HEAT);
    }
    if found.w != 0u {
        mark_warm(origin + vec3i(i32(firstTrailingBit(found.w)), 0, 0), origin + vec3i(i32(highest_bit(found.w)), 1, 1));
    }
}
