// Moving bodies compete for bricks of 8³ cells. The highest ticket stays, whatever the order. Places far apart
// share a slot, which only puts a move off. What they bail queues for cells.
// From Rust: CLAIM_SLOTS.

import package::random::hash;

// `wet_cells` counts those that may want a bucket.
struct Claims { bricks: array<atomic<u32>, CLAIM_SLOTS>, queues: array<atomic<u32>, CLAIM_SLOTS>, wet_cells: atomic<u32> }

var<storage, read_write> solid_claims: Claims;

const BRICK_SIDE = 8;

fn brick_slot(cell: vec3i) -> u32 { return dot((vec3u(cell) / u32(BRICK_SIDE)) & vec3u(31u, 7u, 31u), vec3u(1u, 1024u, 32u)); }

fn queue_slot(number: u32) -> u32 { return hash(number) % CLAIM_SLOTS; }

// Each thread of a workgroup calls it.
fn clear_claims(thread: u32, threads: u32) {
    for (var slot = thread; slot < CLAIM_SLOTS; slot += threads) {
        atomicStore(&solid_claims.bricks[slot], 0u);
        atomicStore(&solid_claims.queues[slot], 0u);
    }
    if thread == 0u { atomicStore(&solid_claims.wet_cells, 0u); }
}
