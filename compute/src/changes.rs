//! The changes pass. Reads the dirty bits, and writes which chunks have changed since a snapshot.

use crate::gpu::{Output, Readback, Work};
use crate::{
    Buffer, Commands, Gpu, GpuError, Grid, Materials, Module, Pass, PassContext, Schedule, Task,
    wgsl,
};

const GROUP_SIZE: u32 = 64;

pub(crate) const MODULE: Module = wgsl!("changes.wgsl").with(|_, out| {
    out.constant("GROUP_SIZE", GROUP_SIZE);
});

const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::Kept("changed", gpu.storage::<u32>("changed chunks", grid.chunk_count()))]
    },
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE)))
};

/// Keeps a list of a grid's changed chunks, which can be asked for with no wait. A grid can have only one.
pub struct Changes {
    changed: Buffer,
    schedule: Schedule,
}

impl Changes {
    /// Compiles the pass.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let schedule = Schedule::new(PassContext::new(gpu, grid, materials), &[Task::Run(&PASS)])?;
        Ok(Self { changed: schedule.buffer("changed")?, schedule })
    }

    /// Asks for the list as it is at this point in the commands.
    pub fn ask(&self, commands: &mut Commands) -> Readback {
        self.schedule.run(commands, "list changes");
        commands.read(&self.changed, 0..self.changed.size())
    }

    /// The chunks of the latest answer, in order, waiting for it if need be. The list starts afresh.
    pub fn take(&self, answer: Readback) -> Result<Vec<usize>, GpuError> {
        let words = answer.take::<u32>()?;
        let mut commands = self.schedule.context.gpu.commands("clear changes");
        commands.encoder.clear_buffer(&self.changed, 0, None);
        commands.submit()?;
        Ok((0..words.len()).filter(|&chunk| words[chunk] != 0).collect())
    }
}
