//! Drops the seams that have opened, and adds those of the bodies that moved.

use super::records::{Dispatch, pass};
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("note_seams.wgsl");

pub(super) const PASS: Pass = pass(&MODULE, "main", Dispatch::Seams.work());
