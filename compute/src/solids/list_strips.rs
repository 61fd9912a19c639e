//! Lists the runs whose bodies move or break on this tick, and those of a sinking body that may get liquid on them.
//!
//! Most bodies in a liquid move on few ticks, and on the rest they cost only this.

use glam::UVec2;

use super::records::{Dispatch, STRIPS, WET, pass};
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("list_strips.wgsl").with(|_, out| {
    out.list_writer::<u32>(STRIPS).list_writer::<UVec2>(WET);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", Dispatch::Moving.work());
