//! Reads the listed rows and the cells at the end of their hops, and proposes those that can be made.

use super::hops;
use super::list_slopes::ROWS;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass =
    Pass { outputs: hops::outputs, ..Pass::new(&MODULE, Work::List(ROWS)) };

pub(super) const MODULE: Module = wgsl!("probe_slopes.wgsl").with(|_, out| {
    out.list_reader::<u32>(ROWS);
});
