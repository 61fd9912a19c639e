// The words of `charges`: a head of four, and then four for each bin. Three of those are the sums of its
// charges, and the fourth is a slot of the list of charged bins, so that `blast` takes one binding.
// From Rust: BIN_SIDE, LARGEST_RADIUS.

import package::bits::halves_of;
import package::grid::addressing::{CHUNK_SIDE, grid};

var<storage, read_write> charges: array<atomic<u32>>;

// In the head: how many bins are charged, the `claim_of` the strongest, and how many cells are struck.
const CHARGED_COUNT = 0u;
const STRONGEST = 1u;
const STRUCK_COUNT = 2u;

fn bin_counts() -> vec3u { return grid.chunks * u32(CHUNK_SIDE / BIN_SIDE); }

fn bin_number(bin: vec3i) -> u32 { return (u32(bin.y) * bin_counts().z + u32(bin.z)) * bin_counts().x + u32(bin.x); }

fn bin_numbered(number: u32) -> vec3i {
    let line = number / bin_counts().x;
    return vec3i(vec3u(number % bin_counts().x, line / bin_counts().z, line % bin_counts().z));
}

fn charged_bin(slot: u32) -> u32 { return atomicLoad(&charges[4u * slot + 7u]); }

// Sets off a blast of at most 16 cells' radius at a cell of the world, later in this tick.
fn blast(cell: vec3i, radius: u32) {
    let number = bin_number(cell / BIN_SIDE);
    let within = vec3u(cell & vec3i(BIN_SIDE - 1));
    let at = 4u * number + 4u;
    atomicAdd(&charges[at + 1u], within.y | (within.z << 16u));
    atomicAdd(&charges[at + 2u], radius * radius * radius);
    if atomicAdd(&charges[at], 1u | (within.x << 16u)) == 0u {
        atomicStore(&charges[4u * atomicAdd(&charges[CHARGED_COUNT], 1u) + 7u], number);
    }
}

// The middle of a bin's charges, and the sum of the cubes of their radii.
fn charge_in(bin: vec3i) -> vec4i {
    let at = 4u * bin_number(bin) + 4u;
    let first = halves_of(atomicLoad(&charges[at]));
    let sums = vec3u(first.y, halves_of(atomicLoad(&charges[at + 1u])));
    let middle = vec3i((sums + first.x / 2u) / max(first.x, 1u));
    return vec4i(bin * BIN_SIDE + middle, i32(atomicLoad(&charges[at + 2u])));
}

fn spend_charge(number: u32) {
    for (var word = 4u; word < 7u; word++) { atomicStore(&charges[4u * number + word], 0u); }
}
