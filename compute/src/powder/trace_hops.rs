//! Reads the steep rows and the cells along their hops, and proposes the hops that can be made.

use super::hops;
use super::probe_slopes::STEEP;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass =
    Pass { outputs: hops::outputs, ..Pass::new(&MODULE, Work::List(STEEP)) };

pub(super) const MODULE: Module = wgsl!("trace_hops.wgsl").with(|_, out| {
    out.list_reader::<u32>(STEEP);
});
