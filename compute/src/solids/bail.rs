//! Moves the liquid that a sinking body has got on it to the surface around it.

use glam::UVec2;

use super::records::{WET, pass};
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("bail.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<UVec2>(WET);
});

pub(super) const PLAN: Pass = pass(&MODULE, "plan_bailing", Work::List(WET));
pub(super) const PASS: Pass = pass(&MODULE, "main", Work::List(WET));
