//! The census: how many cells each material has, at the cost of the chunks that have changed.

mod stale;
mod tally;

use std::collections::BTreeMap;

use crate::gpu::Readback;
use crate::materials::SHADES;
use crate::{
    Buffer, Commands, Gpu, GpuError, Grid, Materials, Module, PassContext, Schedule, Task,
};

pub(crate) const MODULES: &[Module] = &[stale::MODULE, tally::MODULE];

const CENSUS: &[Task] = &[Task::Run(&stale::PASS), Task::Run(&tally::PASS)];

/// Counts a grid's cells without bringing them back. A grid can have only one.
pub struct Census {
    totals: Buffer,
    schedule: Schedule,
}

impl Census {
    /// Compiles the passes.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let schedule = Schedule::new(PassContext::new(gpu, grid, materials), CENSUS)?;
        Ok(Self { totals: schedule.buffer("totals")?, schedule })
    }

    /// Whether it counts this grid. A world that is given a new material may move to another.
    pub fn is_of(&self, grid: &Grid) -> bool {
        *self.schedule.context.grid.cells == *grid.cells
    }

    /// Asks for the counts as they are at this point in the commands.
    pub fn count(&self, commands: &mut Commands) -> Counts {
        self.schedule.clear(commands);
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
