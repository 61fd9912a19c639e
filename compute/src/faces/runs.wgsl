// The runs of set bits in a row, all at once.

import package::grid::row::ALL;

struct Runs { bits: u32, starts: u32, ends: u32 }

// Only the bits in `joins` join their neighbours.
fn runs_of(bits: u32, joins: u32) -> Runs {
    return Runs(bits, bits & ~((bits << 1u) & joins), bits & ~((bits >> 1u) & joins));
}

// The ends of the runs that are the same in both rows. A carry starts where both start, and travels
// as far as they stay together.
fn same_runs(a: Runs, b: Runs) -> u32 {
    return ((a.bits & b.bits & ~a.ends) + (a.starts & b.starts)) & a.ends & b.ends;
}

// How many quads begin in row `b`, after `a`.
fn new_runs(a: Runs, b: Runs, joins: u32) -> u32 { return countOneBits(b.ends & ~(same_runs(a, b) & joins)); }

// Thirty-two counters of five bits, as bit planes.
struct Counters { low: vec4u, top: u32 }

// Adds one to the masked counters, and zeroes the others.
fn counted_on(counters: Counters, mask: u32) -> Counters {
    let low = counters.low;
    let carries = vec4u(ALL, low.x, low.x & low.y, low.x & low.y & low.z);
    return Counters((low ^ carries) & vec4u(mask), (counters.top ^ (carries.w & low.w)) & mask);
}

fn counter_at(counters: Counters, at: u32) -> u32 {
    let bits = ((counters.low >> vec4u(at)) & vec4u(1u)) << vec4u(0u, 1u, 2u, 3u);
    return bits.x | bits.y | bits.z | bits.w | (((counters.top >> at) & 1u) << 4u);
}

// How far a walk over a slice's rows has got. Runs are known by their last bits.
struct Walk {
    next_row: u32,
    // The latest row's runs, and those of them that the row before had too.
    latest: Runs,
    kept: u32,
    // The runs of the row before that went no further, and where that row's runs start.
    ended: u32,
    ended_starts: u32,
    // For each run of the row before, how many rows had it before that.
    repeats: Counters,
}

fn walked_on(walk: Walk, next: Runs, joins: u32) -> Walk {
    let kept = same_runs(walk.latest, next) & joins;
    let repeats = counted_on(walk.repeats, walk.kept);
    return Walk(walk.next_row + 1u, next, kept, walk.latest.ends & ~kept, walk.latest.starts, repeats);
}
