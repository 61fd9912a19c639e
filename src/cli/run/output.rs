//! What every kind of output of a run has in common.

use std::num::NonZeroU64;

use anyhow::{Result, ensure};
use zandbak::Sandbox;

/// Something that a run makes, along the way or at its end.
pub trait Output {
    /// The next tick at which the run must stop for it.
    fn next_stop_after(&self, tick: u64) -> Option<u64>;

    /// Called once on each tick that the run stops at, the first and the last included.
    fn at_stop(&mut self, sandbox: &mut Sandbox) -> Result<()>;

    /// Called when the run is over, however it ended.
    fn finish(self: Box<Self>, sandbox: &mut Sandbox, ending: Ending) -> Result<()>;
}

/// How a run ended, which decides what is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Complete,
    /// An output failed. The others are written for the tick that was reached.
    CutShort,
    /// A signal came, or the world could not go on. Only what would be lost is written.
    Abandoned,
}

/// Fails with every different error among them, one to a line.
pub fn all_of(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let errors = results.into_iter().filter_map(Result::err);
    let mut messages: Vec<_> = errors.map(|error| format!("{error:#}")).collect();
    messages.dedup();
    ensure!(messages.is_empty(), messages.join("\nerror: "));
    Ok(())
}

/// The first multiple of `period` after `tick`.
pub fn next_multiple(period: NonZeroU64, tick: u64) -> Option<u64> {
    tick.checked_add(1)?.checked_next_multiple_of(period.get())
}
