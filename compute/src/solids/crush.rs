//! Crumbles what is too light to keep a body from going over.

use super::records::{TIPPING, pass};
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("crush.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<u32>(TIPPING);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", Work::List(TIPPING));
