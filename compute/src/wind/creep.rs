//! Reads the ground and the drift of each column and its neighbours, and writes its smooth surface.
//!
//! Sand that the wind stirs creeps downhill. That is all that ties one line of the wind to the next,
//! and it fills footprints.

use glam::IVec2;

use super::drift::DRIFT;
use super::wake_dunes::COLUMNS;
use crate::gpu::{Output, Work};
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(COLUMNS)) };

pub(super) const MODULE: Module = wgsl!("creep.wgsl").with(|_, out| {
    out.list_reader::<u32>(COLUMNS);
});

fn outputs(context: &PassContext) -> Vec<Output> {
    let surfaces = context.gpu.storage::<IVec2>("dune surfaces", context.grid.column_count());
    vec![DRIFT.output(context), Output::Kept("dune_surfaces", surfaces)]
}
