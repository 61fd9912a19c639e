//! The passes for things that walk on the grid: they read back the ground and what moves, and mark it.

mod press;
mod sample;
mod streams;

pub use press::{Press, Shove};
pub use sample::{ArrivingPhases, Sampler};
pub use streams::{ArrivingStreams, Stream, StreamGauge};

use crate::Module;

pub(crate) const MODULES: &[Module] = &[press::MODULE, sample::MODULE, streams::MODULE];
