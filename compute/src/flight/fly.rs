//! The fly pass. Swaps each flyer's cell with the gas that it has won, and lists those that fly on.

use super::aim::EACH_FLYER;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("fly.wgsl").enabling(&[WRITES_CELLS]);

pub(super) const PASS: Pass = Pass::new(&MODULE, EACH_FLYER);
