//! A running world. The window, `run` and the tests all drive this.

mod action;
mod beests;
mod checkpoint;
mod contents;
mod edits;
mod ground;
mod heat;
mod key_frames;
mod renderer;
mod snapshot;
mod stats;
mod ticking;
pub mod timeline;

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use glam::{IVec3, UVec3};
use zandbak_compute::changes::Changes;
use zandbak_compute::gpu::Submission;
use zandbak_compute::grid::GridOptions;
use zandbak_compute::materials::CodeSet;
use zandbak_compute::random::salt;
use zandbak_compute::solids::Forecaster;
use zandbak_compute::{
    Blast, Cells, Edit, Gpu, Grid, Materials, Over, PassContext, Shortcuts, Simulation,
};
use zandbak_render::Renderer;

pub use action::Action;
pub use checkpoint::Checkpoint;
pub use edits::Edits;
pub use ground::LiveGround;
pub use stats::{BeestStats, RULES_VERSION, Stats};

use crate::text::check_range;
use crate::{World, WorldState};
use contents::{codes_of, poured_by};
use ground::{GridLink, Sample};
use snapshot::Snapshot;

/// A world on the GPU, which can be edited, stepped and read.
pub struct Sandbox {
    gpu: Gpu,
    grid: Grid,
    materials: Materials,
    simulation: Simulation,
    grid_link: Option<GridLink>,
    /// The ground that the last exchange asked for, each with the index of its beest.
    samples: Vec<(usize, Sample)>,
    /// Built when the first frame is drawn.
    renderer: Option<Renderer>,
    state: WorldState,
    options: GridOptions,
    shortcuts: Shortcuts,
    /// The cells as they were at the last [`Sandbox::checkpoint`].
    last_snapshot: Option<Snapshot>,
    changes: Option<Changes>,
    /// Ticks that the GPU may still be running, oldest first.
    in_flight: VecDeque<Submission>,
}

impl Sandbox {
    /// Moves `world` to the GPU.
    pub fn new(gpu: &Gpu, world: World) -> Result<Self> {
        Self::laid_out(gpu, world, GridOptions::default())
    }

    /// The same with another layout of the grid, for tests of results that must not depend on it.
    #[doc(hidden)]
    pub fn laid_out(gpu: &Gpu, world: World, options: GridOptions) -> Result<Self> {
        Self::expecting(gpu, world, CodeSet::default(), options)
    }

    fn expecting(gpu: &Gpu, world: World, codes: CodeSet, options: GridOptions) -> Result<Self> {
        let _span = gpu.profiler.span("open world");
        let gpu = gpu.with_new_ledger();
        let World { cells, materials, fields, state } = world;
        let codes = codes | poured_by(&state, &materials);
        let grid = gpu.attempt(|| Grid::with_options(&gpu, &cells, &materials, codes, options))?;
        drop(cells);
        let simulation = gpu.attempt(|| Simulation::new(&gpu, &grid, &materials, &fields))?;
        Ok(Self {
            gpu,
            grid,
            materials,
            simulation,
            grid_link: None,
            samples: Vec::new(),
            renderer: None,
            state,
            options,
            shortcuts: Shortcuts::All,
            last_snapshot: None,
            changes: None,
            in_flight: VecDeque::new(),
        })
    }

    /// The device, with this world's own ledger of buffers.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The cells on the GPU, for passes that read them.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What its simulation's passes use, for others that read the same buffers.
    #[doc(hidden)]
    pub fn passes(&self) -> &PassContext {
        self.simulation.passes()
    }

    /// What the codes mean.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// The world's size in cells.
    pub fn size(&self) -> UVec3 {
        self.grid.size()
    }

    /// Ticks since the world began.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The part of the world that is not its cells.
    pub fn state(&self) -> &WorldState {
        &self.state
    }

    /// The same, to change between ticks.
    pub fn state_mut(&mut self) -> &mut WorldState {
        &mut self.state
    }

    /// With `false`, every chunk is stepped on every tick. The result is the same, only slower.
    pub fn allow_sleep(&mut self, may_sleep: bool) {
        self.shortcuts = if may_sleep { Shortcuts::All } else { Shortcuts::NoSleep };
    }

    /// From now on, every pass is run and every block is stepped, for tests of the filters.
    #[doc(hidden)]
    pub fn forbid_shortcuts(&mut self) {
        self.shortcuts = Shortcuts::None;
    }

    /// Paints a shape. The same edit on the same tick always paints the same cells.
    pub fn edit(&mut self, edit: &Edit) -> Result<()> {
        ensure!(
            self.materials.get(edit.material).is_some(),
            "there is no material with id {}",
            edit.material
        );
        self.admit(self.materials.base(edit.material).into_iter().flat_map(codes_of).collect())?;
        let mut commands = self.gpu.commands("edit");
        self.simulation.edit(&mut commands, &[*edit], salt(!self.state.seed, self.tick()))?;
        commands.submit()?;
        Ok(())
    }

    /// Sets off a blast. What it throws starts to move on the next tick.
    pub fn blast(&mut self, blast: &Blast) -> Result<()> {
        check_range("radius", blast.radius, Blast::RADII)?;
        let (mut commands, tick) = (self.gpu.commands("blast"), self.next_tick());
        self.gpu.attempt(|| self.simulation.blast(&mut commands, blast, &tick))?;
        commands.submit()?;
        Ok(())
    }

    /// What tells which of its solids are about to fall, if it has any that can.
    #[doc(hidden)]
    pub fn forecaster(&self) -> Result<Option<Forecaster>> {
        Ok(self.gpu.attempt(|| self.simulation.forecaster())?)
    }

    /// Copies in those of `cells` that are not air, with their low corner `at`.
    pub fn stamp(&mut self, cells: &Cells, at: IVec3, over: Over) -> Result<()> {
        let is_known = self.materials.codes_where(|_| true);
        ensure!(
            cells.codes().iter().all(|&code| is_known.contains(code)),
            "the stamp is not made of this world's materials"
        );
        self.admit(cells.code_set())?;
        let mut commands = self.gpu.commands("stamp");
        self.simulation.stamp(&mut commands, cells, at, over)?;
        commands.submit()?;
        Ok(())
    }

    /// Every cell's code. [`Materials::id_of`] gives its material.
    pub fn cells(&self) -> Result<Cells> {
        let _span = self.gpu.profiler.span("read cells");
        Ok(self.grid.download()?)
    }

    /// The whole world as it is now, to save or to run again.
    pub fn world(&self) -> Result<World> {
        Ok(World {
            cells: self.cells()?,
            materials: self.materials.clone(),
            fields: self.simulation.fields()?,
            state: self.whole_state()?,
        })
    }

    /// Builds all the passes again, from the WGSL of [`Gpu::read_shaders_from`]. On an
    /// error the old ones keep running.
    pub fn reload_shaders(&mut self) -> Result<()> {
        let quality = self.renderer.as_ref().map(Renderer::quality);
        let renderer = quality.map(|quality| self.new_renderer(quality)).transpose()?;
        let fields = self.simulation.fields()?;
        self.simulation = Simulation::new(&self.gpu, &self.grid, &self.materials, &fields)?;
        self.renderer = renderer;
        self.grid_link = None;
        Ok(())
    }
}
