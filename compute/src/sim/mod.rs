//! The simulation: a tick as a list of passes over the grid.
//!
//! No result depends on the order in which threads run, or on which chunks are asleep.

mod clock;
mod edit;
mod fall;
mod note;
mod react;
mod sift;
mod spill;
mod step;
mod swap;
mod wake;

use glam::IVec3;

pub use clock::Tick;
pub use wake::Activity;

use crate::gpu::Workshop;
use crate::materials::Pile;
use crate::{Cells, Commands, Edit, Gpu, GpuError, Grid, Materials, Over, Part, Phase, Shader};

pub(crate) const SHADERS: &[&Shader] = &[
    &edit::SHADER,
    &wake::SHADER,
    &sift::SHADER,
    &step::SHADER,
    &fall::SHADER,
    &fall::SOFTWARE_SHADER,
    &spill::SURVEY,
    &spill::SHADER,
    &swap::SHADER,
];

/// The masks of the cells that move in each way.
const PHASES: Part = Part::ForMaterials(|materials| {
    let phase =
        |name, test: fn(Phase) -> bool| materials.predicate(name, |form| test(form.traits.phase));
    let piles = |name, pile| {
        materials
            .predicate(name, |form| form.traits.phase == Phase::Powder && form.traits.pile == pile)
    };
    [
        piles("is_steep", Pile::Steep),
        piles("stacks", Pile::Stack),
        materials.predicate("drifts", |form| {
            form.traits.phase == Phase::Gas && form.traits.drifts && form.id != 0
        }),
        phase("is_gas", |phase| phase == Phase::Gas),
        phase("is_liquid", |phase| phase == Phase::Liquid),
        phase("is_fluid", Phase::is_fluid),
        phase("falls", Phase::falls),
        phase("is_mobile", |phase| phase != Phase::Solid),
    ]
    .concat()
});

/// The passes that change a grid.
pub struct Simulation {
    clock: clock::Clock,
    edit: edit::EditPass,
    wake: wake::Wake,
    sift: sift::Sift,
    step: step::Step,
    fall: fall::Fall,
    spill: spill::Spill,
    swap: swap::SwapPass,
}

impl Simulation {
    /// Compiles the passes for `materials`. It holds no state that a save would need.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let clock = clock::Clock::new(gpu);
        let buffers = vec![("clock", clock.buffer.clone())];
        let shop = Workshop {
            gpu: gpu.clone(),
            grid: grid.clone(),
            materials: materials.clone(),
            buffers,
        };
        let edit = edit::EditPass::new(&shop)?;
        let wake = wake::Wake::new(&shop)?;
        let fall = fall::Fall::new(&shop, &wake)?;
        let spill = spill::Spill::new(&shop, &wake, &fall)?;
        let swap = swap::SwapPass::new(&shop, &spill)?;
        let sift = sift::Sift::new(&shop, &wake, &fall)?;
        let step = step::Step::new(&shop, &wake, &sift)?;
        // What these passes know of each chunk starts empty.
        grid.touch_all();
        Ok(Self { clock, edit, wake, sift, step, fall, spill, swap })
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
            self.clear_lists(commands);
            self.edit.paint(commands, sources, tick.salt())?;

            commands.fused("move and react", |commands| {
                self.wake.list_columns(commands);
                self.fall.run(commands);

                self.wake.list_chunks(commands);
                self.sift.run(commands);
                self.step.run(commands);

                self.wake.list_pools(commands, tick.spill_axis());
                self.spill.run(commands);
                self.swap.run(commands);
            });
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
        self.wake.activity(commands, self.clock.ticks_run())
    }

    fn clear_lists(&self, commands: &mut Commands) {
        self.wake.clear(commands);
        self.sift.clear(commands);
        self.spill.clear(commands);
    }
}
