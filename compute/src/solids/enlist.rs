//! Acts on a survey: lists the runs that will move, and crumbles what gives way.

use super::records::{EACH_RUN, TIPPING, pass};
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("enlist.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_writer::<u32>(TIPPING);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", EACH_RUN);
