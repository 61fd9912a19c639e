//! The scale of the world, in cells and ticks.

/// A cell is 5 cm.
pub const CELLS_PER_METRE: f64 = 20.0;
/// Ticks in a simulated second.
pub const TICKS_PER_SEC: u32 = 60;
/// In m/s².
pub const EARTH_GRAVITY: f64 = 9.81;
/// One cell a tick, in m/s.
pub const CELL_A_TICK: f64 = TICKS_PER_SEC as f64 / CELLS_PER_METRE;
/// In cells a tick squared.
pub const GRAVITY: f64 = EARTH_GRAVITY / CELL_A_TICK / TICKS_PER_SEC as f64;
/// Nothing speeds up past this as it falls. In cells a tick.
pub const TERMINAL_SPEED: f64 = 5.0;
/// Nothing is thrown faster than this along any axis. In cells a tick.
pub const FASTEST_THROW: f64 = 10.0;
