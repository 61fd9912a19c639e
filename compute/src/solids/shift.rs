//! Moves the bodies, and breaks those that have landed hard.

use super::chains;
use super::records::{FRONTS, pass};
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("shift.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<u32>(FRONTS);
});

pub(super) const PASS: Pass =
    Pass { outputs: chains::outputs, ..pass(&MODULE, "main", Work::List(FRONTS)) };
