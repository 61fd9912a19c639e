//! The census pass. Reads the chunks that have changed, and writes how many cells each class has.
//!
//! It keeps every chunk's own counts, so that the totals are corrected and never summed afresh.

use std::collections::BTreeMap;

use crate::gpu::{Output, Readback, Work};
use crate::materials::SHADES;
use crate::{
    Buffer, Commands, Gpu, GpuError, Grid, Materials, Module, Pass, PassContext, Schedule, Task,
    wgsl,
};

pub(crate) const MODULE: Module = wgsl!("census.wgsl").with(|context, out| {
    out.constant("TALLIES", tallies(&context.grid) as u32).constant("GROUP_SIZE", 64_u32);
});

const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        let by_chunk = gpu.storage::<u32>("census by chunk", tallies(grid) * grid.chunk_count());
        let totals = gpu.storage::<u32>("census totals", tallies(grid));
        vec![Output::Kept("totals", totals), Output::Kept("by_chunk", by_chunk)]
    },
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, 1)))
};

/// One for each class, and one for the cells past the world's edge.
fn tallies(grid: &Grid) -> usize {
    1 << grid.palette().class_planes()
}

/// Counts a grid's cells without bringing them back. A grid can have only one.
pub struct Census {
    totals: Buffer,
    schedule: Schedule,
}

impl Census {
    /// Compiles the pass, and marks every chunk as changed.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let schedule = Schedule::new(PassContext::new(gpu, grid, materials), &[Task::Run(&PASS)])?;
        grid.mark_all_dirty();
        Ok(Self { totals: schedule.buffer("totals")?, schedule })
    }

    /// Asks for the counts as they are at this point in the commands.
    pub fn count(&self, commands: &mut Commands) -> Counts {
        self.schedule.run(commands, "count cells");
        let totals = commands.read(&self.totals, 0..self.totals.size());
        let PassContext { grid, materials, .. } = &self.schedule.context;
        let firsts = grid.palette().by_stored_code().step_by(SHADES.into());
        Counts { totals, ids: firsts.map(|code| code.map(|code| materials.id_of(code))).collect() }
    }
}

/// Counts on their way back from the GPU.
pub struct Counts {
    totals: Readback,
    /// The public id of each class.
    ids: Vec<Option<u8>>,
}

impl Counts {
    /// Whether [`Counts::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.totals.is_ready()
    }

    /// Cells by public id, waiting for them if need be. A material with none is left out.
    pub fn take(self) -> Result<BTreeMap<u8, u64>, GpuError> {
        let mut counts = BTreeMap::new();
        for (total, id) in self.totals.take::<u32>()?.into_iter().zip(self.ids) {
            if let Some(id) = id.filter(|_| total > 0) {
                *counts.entry(id).or_default() += u64::from(total);
            }
        }
        Ok(counts)
    }
}
