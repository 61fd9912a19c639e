//! Reads what the streams picked up. Moves or soaks the grains that won their claims.

use glam::UVec4;

use super::scour::LOADS;
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(LOADS));

pub(super) const MODULE: Module = wgsl!("deposit.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<UVec4>(LOADS);
});
