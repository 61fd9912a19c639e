//! Finds how far each moving body can go.

use super::records::{STRIPS, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("probe.wgsl").with(|_, out| {
    out.list_reader::<u32>(STRIPS);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", Work::List(STRIPS));
