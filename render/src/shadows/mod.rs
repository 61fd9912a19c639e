//! The world as the sun sees it, or by night the moon.

pub(crate) mod apron;
pub(crate) mod faces;
pub(crate) mod gases;
pub(crate) mod rods;

use zandbak_compute::Module;

pub(crate) const MODULES: &[Module] = &[apron::MODULE, gases::MODULE, rods::MODULE];
