// From Rust: push_hop_givers.

import package::powder::hops::{PROPOSAL, hops, pack_hop, word_of};

// Asks for a grain to hop to a lighter fluid cell, by a way that is clear. Of a column's grains,
// only the highest that asks is heard.
fn propose(grain: vec3i, hop: vec3i) {
    let earlier = atomicMax(&hops[word_of(grain.xz, PROPOSAL)], (u32(grain.y) << 16u) | pack_hop(hop));
    if earlier == 0u { push_hop_givers(u32(grain.x | (grain.z << 16u))); }
}
