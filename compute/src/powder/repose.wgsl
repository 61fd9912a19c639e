// A powder has 32 hops: eight, each in four quarter turns. A row tries one on each tick.
// From Rust: hops_of.

import package::powder::hops::unpack_hop;
import package::random::hash_cell;
import package::sim::tick::tick;

// Which of the eight. It is the same for all rows, so that their threads finish together.
fn hop_number() -> u32 { return tick.index % 8u; }

// The one to the next cell along an axis.
const SHORTEST_HOP = 3u;

// Which quarter turn, for the row from `origin`. Rows are out of step, so no side of a pile goes first.
fn turn_of(origin: vec3i) -> u32 { return (tick.index / 8u + hash_cell(origin, 0u)) % 4u; }

// The step along an axis that is nearest to it.
fn heading_of(turn: u32) -> vec3i {
    return select(vec3i(1, 0, 0), vec3i(0, 0, 1), (turn & 1u) != 0u) * select(1, -1, (turn & 2u) != 0u);
}

fn hop_of(code: u32, turn: u32) -> vec3i {
    let all_hops = hops_of(code);
    let two = select(all_hops.xy, all_hops.zw, (hop_number() & 1u) != 0u);
    let hop = unpack_hop(select(two.x, two.y, (hop_number() & 2u) != 0u) >> (hop_number() / 4u * 16u));
    let heading = heading_of(turn);
    return heading * hop.x + vec3i(-heading.z * hop.z, hop.y, heading.x * hop.z);
}
