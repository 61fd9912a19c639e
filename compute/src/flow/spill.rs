//! Reads what flows over each lip, and throws as many cells, with the speed of the jet. It also holds
//! back what hangs in a pipe.
//!
//! The substeps took that volume off the smooth depth, which will lose it again as the cells leave. So
//! it is given back here, and a cell that fails to leave costs nothing.

use super::link_strata::LIPS;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(LIPS));

pub(super) const MODULE: Module = wgsl!("spill.wgsl").with(|_, out| {
    out.list_reader::<u32>(LIPS);
});
