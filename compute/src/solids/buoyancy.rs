//! Finds the level of the liquid around each body, and what the body displaces.

use super::records::{Dispatch, EACH_RUN, pass};
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("buoyancy.wgsl");

pub(super) const GAUGE: Pass = pass(&MODULE, "gauge", Dispatch::Pieces.work());
pub(super) const DISPLACE: Pass = pass(&MODULE, "displace", EACH_RUN);
