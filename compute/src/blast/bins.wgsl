// What the passes of a blast share. A blast is the cell in its middle, and its radius in quarters of a cell.
// From Rust: BIN_THREADS.

import package::blast::charge::{BIN_SIDE, bin_numbered};
import package::fixed::square_root;

struct Bin {
    // The blast of its own charge, and the one that it heeds.
    own: vec4i,
    heeded: vec4i,
    // For each of its threads, the cells that are struck.
    struck: array<u32, BIN_THREADS>,
    // The highest claim of a blast on it.
    claim: atomic<u32>,
}

var<storage, read_write> bins: array<Bin>;

const QUARTERS = 4;
const NUMBER_BITS = 22u;

// Ties go by the blast's bin. It is never 0.
fn claim_of(strength: i32, number: u32) -> u32 { return (u32(max(strength, 1)) << NUMBER_BITS) | number; }

fn claimant(claim: u32) -> u32 { return claim % (1u << NUMBER_BITS); }

fn length_in_quarters(offset: vec3i) -> i32 { return square_root(dot(offset, offset) * (QUARTERS * QUARTERS)); }

// A thread has the 32 cells of four rows of its bin.
fn cell_of_thread(number: u32, thread: u32, bit: u32) -> vec3i {
    return bin_numbered(number) * BIN_SIDE + vec3i(vec3u(bit % 8u, thread / 2u, thread % 2u * 4u + bit / 8u));
}

// How far out a loose cell is. The bed under a blast takes up its force, so a crater is a shallow bowl.
fn distance_in_bed(offset: vec3i) -> i32 { return length_in_quarters(vec3i(offset.x, min(offset.y, 2 * offset.y), offset.z)); }

// It rounds down, and `value` is from 0 to 2^30.
fn cube_root(value: i32) -> i32 {
    let near = vec2i(i32(pow(f32(max(value, 1)), 1.0 / 3.0))) + vec2i(0, 1);
    return near.x - 1 + dot(vec2i(near * near * near <= vec2i(value)), vec2i(1));
}
