//! The simulation: a tick as a list of passes over the grid.
//!
//! No result depends on the order in which threads run, or on which chunks are asleep.

mod activity;
mod clock;
mod edit;
mod fall;
mod note;
mod react;
mod sift;
mod spill;
mod step;
mod survey;
mod swap;
mod wake;

use glam::IVec3;

pub use activity::Activity;
use clock::Clock;
pub use clock::Tick;
use edit::EditPass;
pub(crate) use edit::SHADER as EDIT_SHADER;

use crate::gpu::{Pass, Schedule, Workshop};
use crate::{Buffer, Cells, Commands, Edit, Gpu, GpuError, Grid, Materials, Over};

/// A tick, after its sources' edits.
pub(crate) const TICK: &[Pass] = &[
    wake::LIST_COLUMNS,
    fall::PASS,
    wake::LIST_CHUNKS,
    sift::PASS,
    step::IN_EVEN_CHUNKS,
    step::IN_ODD_CHUNKS,
    wake::LIST_POOLS,
    survey::PASS,
    spill::PASS,
    swap::PASS,
];

/// The passes that change a grid.
pub struct Simulation {
    clock: Clock,
    edit: EditPass,
    schedule: Schedule,
    /// The serial number of the latest tick that found a chunk awake.
    last_awake: Buffer,
}

impl Simulation {
    /// Compiles the passes for `materials`. It holds no state that a save would need.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let clock = Clock::new(gpu);
        let last_awake = gpu.storage::<u32>("last awake tick", 1);
        let buffers = vec![("clock", clock.buffer.clone()), ("last_awake", last_awake.clone())];
        let shop = Workshop::new(gpu, grid, materials, buffers);
        let (edit, schedule) = (EditPass::new(&shop)?, Schedule::new(shop, TICK)?);
        // What these passes know of each chunk starts empty.
        grid.touch_all();
        Ok(Self { clock, edit, schedule, last_awake })
    }

    /// Records one tick, which begins with the `sources`' edits.
    pub fn tick(
        &mut self,
        commands: &mut Commands,
        tick: &Tick,
        sources: &[Edit],
    ) -> Result<(), GpuError> {
        commands.group("tick", |commands| {
            self.clock.set(commands, tick);
            self.schedule.clear(commands);
            self.edit.paint(commands, sources, tick.salt())?;
            self.schedule.run(commands, "move and react");
            Ok(())
        })
    }

    /// Records `edits`, in order. `salt` picks their shades, and the cells of a partial density.
    pub fn edit(&self, commands: &mut Commands, edits: &[Edit], salt: u32) -> Result<(), GpuError> {
        self.edit.paint(commands, edits, salt)
    }

    /// Records a copy of the cells that are not empty, with their low corner `at`.
    pub fn stamp(
        &self,
        commands: &mut Commands,
        cells: &Cells,
        at: IVec3,
        over: Over,
    ) -> Result<(), GpuError> {
        self.edit.stamp(commands, cells, at, over)
    }

    /// Asks how awake the world is at this point in the commands.
    pub fn activity(&self, commands: &mut Commands) -> Activity {
        let [changes, last_awake] = [&self.schedule.shop.grid.changes, &self.last_awake]
            .map(|buffer| commands.read(buffer, 0..buffer.size()));
        Activity { changes, last_awake, ticks_run: self.clock.ticks_run() }
    }
}
