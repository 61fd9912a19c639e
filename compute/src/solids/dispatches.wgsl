// The sizes of the passes that depend on what the ones before found.
// From Rust: TILES, OLD_SEAMS, MOVERS, RUNS, PIECES, CELLS, BAILERS, DISPATCHES.

import package::solids::runs::RUN_GROUP;

struct Dispatches { groups: array<vec4u, DISPATCHES>, is_due: atomic<u32> }

var<storage, read_write> solid_dispatches: Dispatches;

fn dispatch_threads(which: u32, count: u32) { solid_dispatches.groups[which] = vec4u((count + RUN_GROUP - 1u) / RUN_GROUP, 1u, 1u, 0u); }

// Whether this tick has a survey.
fn is_due() -> bool { return atomicLoad(&solid_dispatches.is_due) != 0u; }
