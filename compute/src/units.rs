//! The scale of the world, in cells and ticks. A cell is 5 cm, and a tick is 1/60 s.

/// One cell a tick, in m/s.
pub const CELL_A_TICK: f64 = 3.0;
/// In cells a tick squared.
pub const GRAVITY: f64 = 9.81 / CELL_A_TICK / 60.0;
/// Nothing speeds up past this as it falls. In cells a tick.
pub const TERMINAL_SPEED: f64 = 5.0;
/// Nothing is thrown faster than this along any axis. In cells a tick.
pub const FASTEST_THROW: f64 = 10.0;
