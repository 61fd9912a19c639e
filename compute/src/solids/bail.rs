//! Moves the liquid that a hull has taken in to the surface around it.

use super::records::{Dispatch, pass};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("bail.wgsl").enabling(&[WRITES_CELLS]);

pub(super) const PLAN: Pass = pass(&MODULE, "plan_bailing", Dispatch::Bailers.work());
pub(super) const PASS: Pass = pass(&MODULE, "main", Dispatch::Bailers.work());
