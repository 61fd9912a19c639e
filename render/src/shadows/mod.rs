//! The world as the sun sees it, or by night the moon.

pub(crate) mod clear;
pub(crate) mod faces;
pub(crate) mod gases;
pub(crate) mod rods;

use zandbak_compute::Module;

pub(crate) const MODULES: &[Module] = &[clear::MODULE, gases::MODULE, rods::MODULE];
