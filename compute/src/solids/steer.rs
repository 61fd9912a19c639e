//! Takes in how each body's last move went, and sizes the survey or plans the next move.

use super::records::{IF_STIRRING, pass};
use crate::gpu::Work;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("steer.wgsl");

pub(super) const BEGIN_SURVEY: Pass = pass(&MODULE, "begin_survey", Work::ONE_GROUP);
pub(super) const PASS: Pass = pass(&MODULE, "main", IF_STIRRING);
