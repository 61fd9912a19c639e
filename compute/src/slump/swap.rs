//! The swap pass. Reads the swaps that were proposed, and makes those that won both their cells.

use super::plan_slumps::{SWAPS, Swap};
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(SWAPS));

pub(super) const MODULE: Module = wgsl!("swap.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<Swap>(SWAPS);
});
