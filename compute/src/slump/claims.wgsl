// Swaps compete for cells. Each writes to both of its cells' slots a ticket made from the other
// cell, and the highest stays, whatever the order. Cells that share a slot compete too, which only
// puts a swap off.

import package::grid::addressing::number_of;
import package::random::hash;
import package::sim::tick::tick;

var<storage, read_write> claims: array<atomic<u32>>;

fn slots_of(pair: vec2u) -> vec2u {
    let mask = arrayLength(&claims) - 1u;
    return vec2u(hash(pair.x ^ tick.salt) & mask, hash(pair.y ^ tick.salt) & mask);
}

// Never 0, and different for every cell.
fn tickets_of(pair: vec2u) -> vec2u {
    return (((pair.yx ^ vec2u(tick.salt)) * 0x9e3779b1u) & vec2u(0x7fffffffu)) + 1u;
}

fn claim(donor: vec3i, receiver: vec3i) {
    let pair = vec2u(number_of(donor), number_of(receiver));
    let slots = slots_of(pair);
    let tickets = tickets_of(pair);
    atomicMax(&claims[slots.x], tickets.x);
    atomicMax(&claims[slots.y], tickets.y);
}

// Whether the swap won both of its cells. If it was proposed twice, only one hears so.
fn redeem(donor: vec3i, receiver: vec3i) -> bool {
    let pair = vec2u(number_of(donor), number_of(receiver));
    let slots = slots_of(pair);
    let tickets = tickets_of(pair);
    if atomicLoad(&claims[slots.x]) != tickets.x || atomicLoad(&claims[slots.y]) != tickets.y { return false; }
    return atomicExchange(&claims[slots.y], 0u) == tickets.y;
}
