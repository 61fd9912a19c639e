//! Reads the claims that each jet has kept. Makes its cells there, and throws them at its speed. It
//! also throws what spurts from a nozzle, or from a hole in a floor.
//!
//! The substeps took a jet's volume off the smooth depth. What no new cell carries is given back. Where
//! the gas is not air, or the body cannot spare the cells, the lip throws its own.

use super::link_strata::LIPS;
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(LIPS));

pub(super) const MODULE: Module = wgsl!("spill.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.list_reader::<u32>(LIPS);
});
