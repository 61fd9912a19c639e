// The sizes of the passes that depend on what the ones before found.
// From Rust: TILES, SEAMS, RUNS, PIECES, CELLS, BAILERS, DISPATCHES.

import package::solids::runs::{MOST_GROUPS, RUN_GROUP};

// `has_changed` says that a survey is wanted, until the turn has begun.
struct Dispatches { groups: array<vec4u, DISPATCHES>, has_changed: atomic<u32> }

var<storage, read_write> solid_dispatches: Dispatches;

// Workgroups along x, and lines of them.
fn folded(groups: u32) -> vec2u { return vec2u(min(groups, MOST_GROUPS), (groups + MOST_GROUPS - 1u) / MOST_GROUPS); }

fn dispatch_threads(which: u32, count: u32) { solid_dispatches.groups[which] = vec4u(folded((count + RUN_GROUP - 1u) / RUN_GROUP), 1u, 0u); }

fn note_change() { atomicStore(&solid_dispatches.has_changed, 1u); }
