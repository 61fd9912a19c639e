//! The passes for things that walk on the grid: one reads the ground back, one marks it.

mod press;
mod sample;

pub use press::{Press, Shove};
pub use sample::{ArrivingPhases, Sampler};

use crate::Module;

pub(crate) const MODULES: &[Module] = &[press::MODULE, sample::MODULE];
