//! Finds how far each moving body can go.

use super::records::{Dispatch, pass};
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("probe.wgsl");

pub(super) const PASS: Pass = pass(&MODULE, "main", Dispatch::Cells.work());
