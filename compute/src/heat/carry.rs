//! The carry pass. Gives each octant that matter has entered the temperature of where it came from.
//!
//! The passes that move cells know nothing of heat, so that place is inferred: the nearest octant
//! that held the same phase at the last step, with nothing else in the way. Only octants that were entered
//! are written, and only the others are read.

use glam::IVec4;

use super::WRITES_HEAT;
use super::wake::STIRRED;
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("carry.wgsl").enabling(&[WRITES_HEAT]).with(|_, out| {
    out.list_reader::<IVec4>(STIRRED);
});

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(STIRRED));
