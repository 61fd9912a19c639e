//! Reads the pairs that were dealt, and swaps the top grain of one column with the gas over the other.

use glam::UVec2;

use super::deal::PAIRS;
use super::drift::WRITES_DRIFT;
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass::new(&MODULE, Work::List(PAIRS));

pub(super) const MODULE: Module =
    wgsl!("carry.wgsl").enabling(&[WRITES_CELLS, WRITES_DRIFT]).with(|_, out| {
        out.list_reader::<UVec2>(PAIRS);
    });
