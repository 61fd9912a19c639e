// A list of entries for each code, which starts at the code's own index, and how cells pair off.
// From Rust: Count, Entry, TURNS, SHADED, KEPT, COPIED, ALONE, ABOVE, BELOW, BESIDE.

import package::random::hash_cell;
import package::sim::react::{Tiers, coarse_rolls};
import package::sim::tick::tick;

var<storage, read> triggers: array<Entry>;

// These rolls must not be the step's, which go by the same positions.
const COARSE_SALT = 0x7f4a7c15u;

fn coarse_rolls_of(origin: vec3i) -> Tiers {
    var stream = hash_cell(origin, tick.salt ^ COARSE_SALT);
    return coarse_rolls(&stream);
}

// On each tick, every cell is paired with one neighbour along one axis.
fn pairing_axis() -> vec3i { return vec3i(vec3u(tick.index % 3u) == vec3u(0u, 1u, 2u)); }

// 1 if the lower cell of each pair is the odd one.
fn pairing_shift() -> u32 { return tick.index % TURNS / 3u; }

fn partner_of(cell: vec3i) -> vec3i {
    let axis = pairing_axis();
    return cell + select(-axis, axis, (u32(dot(cell, axis)) & 1u) == pairing_shift());
}

// All ones on the ticks on which a timer with this period counts.
fn beat(period: u32) -> u32 { return select(0u, 0xffffffffu, tick.index % period == period - 1u); }
