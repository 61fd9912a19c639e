//! Hashes the solids and contacts of each changed chunk, to tell whether a survey is due.

use glam::IVec3;

use super::records;
use super::wake_solids::CHANGED;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("watch.wgsl").with(|_, out| {
    out.list_reader::<IVec3>(CHANGED);
});

pub(super) const PASS: Pass =
    Pass { outputs: records::outputs, ..Pass::new(&MODULE, Work::List(CHANGED)) };
