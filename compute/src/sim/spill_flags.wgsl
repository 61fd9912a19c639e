// What was last found in each chunk that bears on the spill.

import package::grid::dirty::{DIRTY_SPILL_X, DIRTY_SPILL_Z};
import package::sim::tick::tick;

var<storage, read_write> spill_flags: array<atomic<u32>>;

// On this tick, the step saw a cliff of powder in it.
const HAS_CLIFF = 16u;

fn spills_along_x() -> bool { return tick.spill_axis.x != 0; }

// Along this tick's axis, a pool in it ends at something lighter.
fn shore_flag() -> u32 { return select(1u, 2u, spills_along_x()); }

// Along this tick's axis, a pool in it passes under a roof.
fn mouth_flag() -> u32 { return select(4u, 8u, spills_along_x()); }

fn spill_watcher() -> u32 { return select(DIRTY_SPILL_Z, DIRTY_SPILL_X, spills_along_x()); }
