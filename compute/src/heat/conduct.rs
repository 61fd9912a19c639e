//! The conduct pass. Reads the cells of warm chunks, moves heat, and melts or freezes cells.
//!
//! It is a Margolus step on octants: a thread has a block of eight, heat moves only within it, and
//! the cut shifts from step to step. So it works in place, and no two threads share an octant.

use glam::IVec4;

use super::wake::WARM;
use super::{PERIOD, WRITES_HEAT, field, properties};
use crate::gpu::Work;
use crate::grid::WRITES_CELLS;
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module =
    wgsl!("conduct.wgsl").enabling(&[WRITES_CELLS, WRITES_HEAT]).with(|_, out| {
        out.list_reader::<IVec4>(WARM).constant("PERIOD", PERIOD);
    });

pub(super) const PASS: Pass = Pass {
    outputs: |context| {
        properties::tables(context)
            .into_iter()
            .chain([field::TEMPERATURES.output(context)])
            .collect()
    },
    ..Pass::new(&MODULE, Work::List(WARM))
};
