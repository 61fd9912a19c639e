//! The world as the sun sees it, or by night the moon.

pub(crate) mod apron;
pub(crate) mod faces;
pub(crate) mod gases;
pub(crate) mod rods;
