//! The simulation: a tick as a list of passes over the grid.
//!
//! No result depends on the order in which threads run, or on which chunks are asleep.

mod activity;
mod compact;
mod edit;
mod fall;
mod over;
mod react;
mod row_flags;
mod sources;
mod speeds;
mod step;
mod tick;
mod wake;

use std::sync::Arc;

use glam::IVec3;

pub use activity::{Activity, Awake};
use edit::EditPass;
pub(crate) use sources::MODULES as SOURCE_MODULES;
use sources::Sources;
pub use sources::{SourceEdit, check_sources};
pub(crate) use speeds::FALL_SPEEDS;
use tick::Clock;
pub use tick::{Shortcuts, Tick};

use crate::gpu::Readback;
use crate::heat::{self, HeatEdit, Reading};
use crate::materials::{ReactionTable, TriggerTable};
use crate::solids::{self, Forecaster};
use crate::{
    Blast, Buffer, Cells, Commands, Edit, FieldExtents, FieldParts, Fields, Gpu, GpuError, Grid,
    Materials, Module, Over, PassContext, Schedule, Task, blast, fields, flight, flow, powder,
    triggers, wgsl, wind,
};

/// A tick, after its sources' edits.
const TICK: &[Task] = &[
    solids::TASK,
    Task::Run(&wake::LIST_COLUMNS),
    Task::Run(&fall::PASS),
    Task::Run(&wake::LIST_CHUNKS),
    wind::SURVEY,
    flight::splash::TASK,
    Task::Run(&compact::PASS),
    Task::Run(&step::IN_EVEN_CHUNKS),
    Task::Run(&step::IN_ODD_CHUNKS),
    triggers::TASK,
    flow::TASK,
    powder::TASK,
    wind::TASK,
    blast::TASK,
    flight::TASK,
    heat::TASK,
];

pub(crate) const MODULES: &[Module] = &[
    wgsl!("blocks.wgsl"),
    wgsl!("cell_phases.wgsl"),
    wgsl!("half.wgsl"),
    wgsl!("movement.wgsl"),
    wgsl!("stacks.wgsl"),
    wgsl!("stored_flags.wgsl"),
    compact::MODULE,
    edit::MODULE,
    fall::MODULE,
    over::MODULE,
    react::MODULE,
    row_flags::MODULE,
    speeds::MODULE,
    step::MODULE,
    tick::MODULE,
    wake::MODULE,
];

/// The passes that change a grid.
pub struct Simulation {
    clock: Clock,
    edit: EditPass,
    /// The air's temperature at the latest step of heat.
    air: i32,
    sources: Sources,
    schedule: Schedule,
    solids_room: solids::Room,
    flow_room: flow::Room,
}

impl Simulation {
    /// Compiles the passes for `materials`. Its fields are all the state that a save needs of it.
    pub fn new(
        gpu: &Gpu,
        grid: &Grid,
        materials: &Materials,
        fields: &Fields,
    ) -> Result<Self, GpuError> {
        let mut clock = Clock::new(gpu);
        // The serial number of the latest tick that found a chunk awake.
        let last_awake = gpu.storage::<u32>("last awake tick", 1);
        let context = Self::context(gpu, grid, materials)?;
        let tags = over::tags(&context);
        let buffers = [("tick", clock.buffer.clone()), ("last_awake", last_awake), ("tags", tags)];
        let of_flow = flow::SHARED_FIELDS.map(|field| field.resource(&context));
        let context = context.with(buffers)?.with(of_flow)?;
        let fields_of_all = [FALL_SPEEDS, blast::RECENT].map(|field| field.resource(&context));
        let context = context.with(fields_of_all)?.with([("flyers", flight::buffer(gpu, grid))])?;
        let breakage = blast::breakage::table(&context);
        let context = context.with([("breakage", breakage)])?;
        let sources = Sources::new(&context);
        clock.live_batches = react::live_batches(&context);
        let (edit, schedule) = (EditPass::new(&context)?, Schedule::new(context, TICK)?);
        let (solids_room, flow_room) = Default::default();
        let mut simulation =
            Self { clock, edit, sources, schedule, solids_room, flow_room, air: 0 };
        simulation.set_fields(fields)?;
        // What these passes know of each chunk starts empty.
        grid.mark_all_dirty();
        Ok(simulation)
    }

    /// Replaces every field, and adds the passes that keep them.
    pub fn set_fields(&mut self, fields: &Fields) -> Result<(), GpuError> {
        self.schedule.context.given_fields.extend(fields.iter().map(|(field, _)| field.name));
        self.refresh()?;
        self.air = heat::air_in(fields);
        if self.is_warm() {
            // Any chunk's heat may have changed, though its cells have not.
            let bits = crate::DirtyBit::Heat as u32 | crate::DirtyBit::Step as u32;
            self.schedule.context.grid.mark_all(bits)?;
        }
        self.solids_room.restore(&mut self.schedule, fields)?;
        self.flow_room.restore(&mut self.schedule, fields)?;
        fields.upload(&self.schedule)?;
        if !fields.get(&flight::FLYERS).is_empty() {
            let mut commands = self.schedule.context.gpu.commands("restore flight");
            self.schedule.run_aside(&mut commands, flight::RESTORE, |_, _| Ok(()))?;
            commands.submit()?;
        }
        Ok(())
    }

    /// Asks which bytes of the fields are in use at this point in the commands.
    pub fn field_extents(&self, commands: &mut Commands) -> Result<FieldExtents, GpuError> {
        FieldExtents::ask(&self.schedule, commands).sparse(&self.schedule, commands)
    }

    /// Asks for those bytes, with no tick since `extents`, which it waits for.
    pub fn read_fields(&self, extents: FieldExtents) -> Result<(FieldParts, Readback), GpuError> {
        extents.read(&self.schedule)
    }

    /// Every field as it is after the work that was submitted.
    pub fn fields(&self) -> Result<Fields, GpuError> {
        let mut commands = self.schedule.context.gpu.commands("count records");
        let extents = FieldExtents::ask(&self.schedule, &mut commands);
        commands.submit()?;
        let (parts, readback) = self.read_fields(extents)?;
        readback.view(|bytes| parts.assemble(bytes))
    }

    /// The buffers of the fields that it keeps, by name, for a renderer to read.
    pub fn field_buffers(&self) -> Vec<(&'static str, Buffer)> {
        fields::buffers_of(&self.schedule).map(|(field, buffer)| (field.name, buffer)).collect()
    }

    /// What its passes are built from.
    pub fn context(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<PassContext, GpuError> {
        let (mut context, palette) = (PassContext::new(gpu, grid, materials), grid.palette());
        let reactions = ReactionTable::new(materials, palette, row_flags::most_partners(palette))?;
        context.reactions = Arc::new(reactions);
        context.triggers = Arc::new(TriggerTable::new(materials, palette));
        Ok(context)
    }

    /// What its passes use, for others that read or write the same buffers.
    pub fn passes(&self) -> &PassContext {
        &self.schedule.context
    }

    /// Adds the passes that its grid needs after [`Grid::admitting`].
    pub fn follow(&mut self, grid: &Grid) -> Result<(), GpuError> {
        self.schedule.context.grid = grid.clone();
        self.clock.live_batches = react::live_batches(&self.schedule.context);
        self.sources.follow(grid)?;
        self.refresh()
    }

    fn refresh(&mut self) -> Result<(), GpuError> {
        if self.schedule.refresh()? {
            self.schedule.context.grid.mark_all_dirty();
        }
        Ok(())
    }

    /// Readies it for a batch of up to 32 ticks. All earlier work must have been submitted.
    pub fn make_room(&mut self, ticks: u64) -> Result<(), GpuError> {
        self.solids_room.make(&mut self.schedule, ticks)?;
        self.flow_room.make(&mut self.schedule, ticks)
    }

    /// Records one tick, which begins with the `sources`' edits.
    pub fn tick(
        &mut self,
        commands: &mut Commands,
        tick: &Tick,
        sources: &[SourceEdit],
    ) -> Result<(), GpuError> {
        let wind = tick.wind.mean.length();
        if wind > self.schedule.context.strongest_wind {
            self.schedule.context.strongest_wind = wind;
            self.refresh()?;
        }
        commands.group("tick", |commands| {
            self.clock.set(commands, tick);
            if tick.index.is_multiple_of(heat::PERIOD.into()) {
                self.air = tick.air;
            }
            self.schedule.turn = tick.index;
            self.schedule.clear(commands);
            self.sources.apply(commands, sources, tick.salt())?;
            self.schedule.run(commands, "move and react");
            Ok(())
        })
    }

    /// Records `edits`, in order. `salt` picks their shades, and the cells of a partial density.
    pub fn edit(
        &mut self,
        commands: &mut Commands,
        edits: &[Edit],
        salt: u32,
    ) -> Result<(), GpuError> {
        self.solids_room.note_edit(
            &self.schedule,
            commands,
            edits.iter().map(solids::runs_in).sum(),
        );
        self.edit.paint(commands, edits, salt)
    }

    /// Records a blast before `tick`. What it throws starts to move on that tick.
    pub fn blast(
        &mut self,
        commands: &mut Commands,
        blast: &Blast,
        tick: &Tick,
    ) -> Result<(), GpuError> {
        // It counts as the end of the tick before, which is where a rule's would be.
        self.clock.show(commands, &Tick { index: tick.index.wrapping_sub(1), ..*tick });
        self.solids_room.note_edit(&self.schedule, commands, 0.0);
        self.schedule.run_aside(commands, blast::PASSES, |schedule, commands| {
            blast.charge(commands, &schedule.buffer("charges")?, schedule.context.grid.size());
            Ok(())
        })
    }

    /// Records a copy of the cells that are not empty, with their low corner `at`.
    pub fn stamp(
        &mut self,
        commands: &mut Commands,
        cells: &Cells,
        at: IVec3,
        over: Over,
    ) -> Result<(), GpuError> {
        self.solids_room.note_edit(&self.schedule, commands, cells.codes().len() as f64 / 4.0);
        self.edit.stamp(commands, cells, at, over)
    }

    /// Whether it has the passes of heat.
    pub fn is_warm(&self) -> bool {
        heat::is_needed(&self.schedule.context)
    }

    /// Adds those passes, as air that is not at 0 °C needs. The grid must have room for all that
    /// [`Materials::products_of_heat`] gives.
    pub fn warm_up(&mut self) -> Result<(), GpuError> {
        if self.is_warm() {
            return Ok(());
        }
        self.schedule.context.given_fields.extend(heat::FIELDS.iter().map(|field| field.name));
        self.refresh()
    }

    /// The air's temperature as the cells have last felt it, in °C.
    pub fn air(&self) -> i32 {
        self.air
    }

    /// Records an edit that heats or cools before `tick`. It must be [warm](Simulation::warm_up).
    pub fn heat(
        &mut self,
        commands: &mut Commands,
        edit: &HeatEdit,
        tick: &Tick,
    ) -> Result<(), GpuError> {
        self.clock.show(commands, tick);
        self.schedule
            .run_aside(commands, heat::EDIT, |schedule, commands| edit.upload(schedule, commands))
    }

    /// Asks for the temperature of a cell that has this code, in air at `air` °C.
    pub fn temperature(
        &self,
        commands: &mut Commands,
        cell: glam::UVec3,
        code: crate::Code,
        air: i32,
    ) -> Reading {
        heat::ask_for_temperature(&self.schedule, commands, (cell, code), air)
    }

    /// What tells which solids are about to fall, if the world has any that can.
    pub fn forecaster(&self) -> Result<Option<Forecaster>, GpuError> {
        Forecaster::new(&self.schedule, &self.solids_room)
    }

    /// Asks how awake the world is at this point in the commands.
    pub fn activity(&self, commands: &mut Commands) -> Result<Activity, GpuError> {
        let mut read = |name: &str, bytes: Option<u64>| {
            let buffer = self.schedule.buffer(name)?;
            Ok::<_, GpuError>(commands.read(&buffer, 0..bytes.unwrap_or(buffer.size())))
        };
        Ok(Activity {
            dirty: read("dirty", None)?,
            last_awake: read("last_awake", None)?,
            flying: read("flyers", Some(size_of::<u32>() as u64))?,
            ticks_run: self.clock.ticks_run(),
        })
    }
}
