// Moving bodies compete for bricks of 8³ cells, and their bailing for columns. The highest ticket stays,
// whatever the order. Places far apart share a slot, which only puts a move off.
// From Rust: CLAIM_SLOTS.

struct Claims { bricks: array<atomic<u32>, CLAIM_SLOTS>, columns: array<atomic<u32>, CLAIM_SLOTS> }

var<storage, read_write> solid_claims: Claims;

const BRICK_SIDE = 8;

fn brick_slot(cell: vec3i) -> u32 { return dot((vec3u(cell) / u32(BRICK_SIDE)) & vec3u(31u, 7u, 31u), vec3u(1u, 1024u, 32u)); }

fn column_slot(column: vec2i) -> u32 { return u32((column.x & 127) + (column.y & 63) * 128); }

// Each thread of a workgroup calls it.
fn clear_claims(thread: u32, threads: u32) {
    for (var slot = thread; slot < CLAIM_SLOTS; slot += threads) {
        atomicStore(&solid_claims.bricks[slot], 0u);
        atomicStore(&solid_claims.columns[slot], 0u);
    }
}
