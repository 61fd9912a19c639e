// Three words for each column. Proposals and claims compete by `atomicMax`, so order does not matter.

import package::bits::halves_of;
import package::grid::addressing::column_number;
import package::random::ticket;
import package::sim::tick::tick;

var<storage, read_write> hops: array<atomic<u32>>;

// The height of the grain that it gives, and the hop.
const PROPOSAL = 0u;
// The height at which its grains land, and how many they are.
const LANDING = 1u;
// The ticket of the column whose grains it takes.
const CLAIM = 2u;

fn word_of(column: vec2i, which: u32) -> u32 { return 3u * column_number(column) + which; }

fn ticket_of(column: vec2i) -> u32 { return ticket(column_number(column), tick.salt); }

fn claim(giver: vec2i, taker: vec2i) { atomicMax(&hops[word_of(taker, CLAIM)], ticket_of(giver)); }

// Whether the giver won its claim. Asking withdraws it.
fn redeem(giver: vec2i, taker: vec2i) -> bool {
    let has_won = atomicLoad(&hops[word_of(taker, CLAIM)]) == ticket_of(giver);
    if has_won { atomicStore(&hops[word_of(taker, CLAIM)], 0u); }
    return has_won;
}

// In 15 bits. It never goes up.
fn pack_hop(hop: vec3i) -> u32 { return u32((hop.x + 16) | ((hop.z + 16) << 5u) | (-hop.y << 10u)); }

fn unpack_hop(word: u32) -> vec3i {
    let parts = vec3i((vec3u(word) >> vec3u(0u, 10u, 5u)) & vec3u(31u));
    return vec3i(parts.x - 16, -parts.y, parts.z - 16);
}

struct Proposal { grain: vec3i, goal: vec3i }

// That of a column from the list.
fn proposal_of(giver: u32) -> Proposal {
    let column = vec2i(halves_of(giver));
    let word = atomicLoad(&hops[word_of(column, PROPOSAL)]);
    let grain = vec3i(column.x, i32(word >> 16u), column.y);
    return Proposal(grain, grain + unpack_hop(word));
}
