// The sizes of the passes that depend on what the ones before found.
// From Rust: TILES, SEAMS, RUNS, PIECES, MOVING, DISPATCHES.

import package::solids::runs::{MOST_GROUPS, RUN_GROUP};

// `has_changed` says that a survey is wanted, until the turn has begun.
struct Dispatches { groups: array<vec4u, DISPATCHES>, has_changed: atomic<u32> }

var<storage, read_write> solid_dispatches: Dispatches;

fn dispatch_threads(which: u32, count: u32) {
    let groups = (count + RUN_GROUP - 1u) / RUN_GROUP;
    solid_dispatches.groups[which] = vec4u(min(groups, MOST_GROUPS), (groups + MOST_GROUPS - 1u) / MOST_GROUPS, 1u, 0u);
}

fn note_change() { atomicStore(&solid_dispatches.has_changed, 1u); }
