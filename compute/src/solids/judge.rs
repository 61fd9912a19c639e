//! Sets each body resting, falling, floating or turning.

use super::records::{Dispatch, pass};
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("judge.wgsl");

pub(super) const PASS: Pass = pass(&MODULE, "main", Dispatch::Pieces.work());
