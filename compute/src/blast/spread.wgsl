// From Rust: LIST_GROUP_SIZE, work, has_item, slot_of, reached_bins, reserve_reached_bins.

import package::blast::bins::{BIN_THREADS, QUARTERS, bins, claim_of, cube_root, length_in_quarters};
import package::blast::charge::{
    BIN_SIDE, LARGEST_RADIUS, STRONGEST, bin_counts, bin_number, bin_numbered, charge_in, charges,
};

// Charges pool from as far as this many bins away.
const POOLING = 2;

fn radius_of(volume: i32) -> i32 {
    return cube_root(min(volume, i32(LARGEST_RADIUS * LARGEST_RADIUS * LARGEST_RADIUS)) * (QUARTERS * QUARTERS * QUARTERS));
}

// The `nth` bin of a box, with x fastest.
fn bin_in_box(low: vec3i, size: vec3u, nth: u32) -> vec3i {
    return low + vec3i(vec3u(nth % size.x, nth / size.x % size.y, nth / (size.x * size.y)));
}

// A charge takes in those whose blasts would reach its middle, or whose middles its own would.
// This is one thread's share of that volume.
fn pooled_volume(bin: vec3i, own: vec4i, thread: u32) -> i32 {
    let low = max(bin - POOLING, vec3i(0));
    let size = vec3u(min(bin + POOLING + 1, vec3i(bin_counts())) - low);
    var volume = 0;
    for (var nth = thread; nth < size.x * size.y * size.z; nth += BIN_THREADS) {
        let other = charge_in(bin_in_box(low, size, nth));
        if other.w != 0 && length_in_quarters(other.xyz - own.xyz) <= radius_of(max(own.w, other.w)) { volume += other.w; }
    }
    return volume;
}

var<workgroup> volumes: array<i32, LIST_GROUP_SIZE>;

@compute @workgroup_size(LIST_GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) place: u32) {
    let number = work.items[select(0u, slot_of(thread) / BIN_THREADS, has_item(thread))];
    let first = place % BIN_THREADS;
    let charge = charge_in(bin_numbered(number));
    volumes[place] = pooled_volume(bin_numbered(number), charge, first);
    workgroupBarrier();
    if !has_item(thread) { return; }
    var volume = 0;
    for (var other = 0u; other < BIN_THREADS; other++) { volume += volumes[place - first + other]; }
    let own = vec4i(charge.xyz, radius_of(volume));
    if first == 0u {
        bins[number].own = own;
        atomicMax(&charges[STRONGEST], claim_of(own.w, number));
    }
    let reach = own.w / QUARTERS;
    let low = max(own.xyz - reach, vec3i(0)) / BIN_SIDE;
    let size = vec3u(min((own.xyz + reach) / BIN_SIDE + 1, vec3i(bin_counts())) - low);
    for (var nth = first; nth < size.x * size.y * size.z; nth += BIN_THREADS) {
        let bin = bin_in_box(low, size, nth);
        let nearest = clamp(own.xyz, bin * BIN_SIDE, bin * BIN_SIDE + BIN_SIDE - 1);
        let depth = own.w - length_in_quarters(nearest - own.xyz);
        if depth >= 0 && atomicMax(&bins[bin_number(bin)].claim, claim_of(depth, number)) == 0u {
            reached_bins.items[reserve_reached_bins(BIN_THREADS) / BIN_THREADS] = bin_number(bin);
        }
    }
}
