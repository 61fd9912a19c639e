//! The survey pass. Reads the cells of chunks that have changed, notes the phase of each octant and
//! whether that is new, and finds the cells that cannot rest in the air as it is.

use glam::{IVec4, UVec3};

use super::wake::STIRRED;
use crate::gpu::{Output, Work};
use crate::grid::{CHUNK_ROWS, chunks_in};
use crate::{Field, Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("survey.wgsl").with(|_, out| {
    out.list_reader::<IVec4>(STIRRED);
});
pub(super) const PHASES_MODULE: Module = wgsl!("octant_phases.wgsl");

/// It follows from the cells, but as they were at the latest step.
pub(super) const PHASES: Field = Field::of::<u32>("octant_phases", rows_of_octants).unhashed();

pub(super) const PASS: Pass = Pass {
    outputs: |context| {
        let flips = context.gpu.storage::<u32>("phase flips", rows_of_octants(context.grid.size()));
        vec![PHASES.output(context), Output::Kept("phase_flips", flips)]
    },
    ..Pass::new(&MODULE, Work::List(STIRRED))
};

fn rows_of_octants(size: UVec3) -> usize {
    chunks_in(size).element_product() as usize * CHUNK_ROWS / 4
}
