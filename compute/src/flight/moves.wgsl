// What the aim pass tells the fly pass.
// From Rust: Roll, Move, CLAIM_SLOTS.

import package::grid::addressing::number_of;
import package::octet::{Octet, StoredOctet, pack_octet, unpack_octet};
import package::random::{hash, ticket};
import package::sim::tick::tick;

var<storage, read> flight_roll: Roll;
var<storage, read_write> moves: array<StoredOctet>;
// The highest ticket wins a cell, whatever the order. Cells that share a slot compete too, which only
// puts a move off. Each winner empties its slot again.
var<storage, read_write> flight_claims: array<atomic<u32>>;

// A move's outcome.
const FLIES_ON = 0u;
const LANDS = 1u;
const CALLED_OFF = 2u;

fn store_move(slot: u32, it: Move) { moves[slot] = pack_octet(Octet(it.flyer, vec4u(it.goal, it.outcome, it.flips, 0u))); }

fn load_move(slot: u32) -> Move {
    let words = unpack_octet(moves[slot]);
    return Move(words.low, words.high.x, words.high.y, words.high.z, 0u);
}

fn is_on_roll(slot: u32) -> bool { return slot < (flight_roll.count & 0x7fffffffu); }

fn has_overflowed() -> bool { return (flight_roll.count >> 31u) != 0u; }

fn claim_slot(goal: vec3i) -> u32 { return hash(number_of(goal) ^ tick.salt) % CLAIM_SLOTS; }

fn ticket_of(cell: vec3i) -> u32 { return ticket(number_of(cell), tick.salt); }

fn claim_for(cell: vec3i, goal: vec3i) { atomicMax(&flight_claims[claim_slot(goal)], ticket_of(cell)); }

fn has_won(cell: vec3i, goal: vec3i) -> bool {
    let slot = claim_slot(goal);
    if atomicLoad(&flight_claims[slot]) != ticket_of(cell) { return false; }
    return atomicExchange(&flight_claims[slot], 0u) == ticket_of(cell);
}
