//! Adds up each body's mass and extent.

use super::records::{EACH_RUN, pass};
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("measure.wgsl");

pub(super) const PASS: Pass = pass(&MODULE, "main", EACH_RUN);
