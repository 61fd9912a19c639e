//! What every kind of output of a run has in common.

use std::num::NonZeroU64;

use anyhow::Result;
use zandbak::Sandbox;

/// Something that a run makes, along the way or at its end.
pub trait Output {
    /// The next tick at which the run must stop for it.
    fn next_stop_after(&self, tick: u64) -> Option<u64>;

    /// Called once on each tick that the run stops at, the first and the last included.
    fn at_stop(&mut self, sandbox: &mut Sandbox) -> Result<()>;

    /// Called when the run is over. After Ctrl-C it keeps only what would otherwise be lost.
    fn finish(self: Box<Self>, sandbox: &mut Sandbox, is_interrupted: bool) -> Result<()>;
}

/// The first multiple of `period` after `tick`.
pub fn next_multiple(period: NonZeroU64, tick: u64) -> Option<u64> {
    tick.checked_add(1)?.checked_next_multiple_of(period.get())
}
