//! Reads the lips of floors that have a gap under them. Lays a *false floor* over each hole that drains
//! deep liquid, or that liquid is pressed up through, for the next step to find. `downpipes.wgsl` sets the
//! pace of what sinks through one.

use super::link_strata::LIPS;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(LIPS));

pub(super) const MODULE: Module = wgsl!("cover_holes.wgsl").with(|_, out| {
    out.list_reader::<u32>(LIPS);
});
