//! Lists the strips that the shift pass has work for: those with none of their body ahead, those that may lead a
//! ring, and those that break.
//!
//! They are few, and their threads are long, so none should wait beside them.

use super::records::{FRONTS, STRIPS, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("find_fronts.wgsl").with(|_, out| {
    out.list_reader::<u32>(STRIPS).list_writer::<u32>(FRONTS);
});

pub(super) const PASS: Pass = pass(&MODULE, "main", Work::List(STRIPS));
