//! Moves the bodies, and breaks those that have landed hard.

use super::records::{Dispatch, pass};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("shift.wgsl").enabling(&[WRITES_CELLS]);

pub(super) const PASS: Pass = pass(&MODULE, "main", Dispatch::Cells.work());
