//! What is about to fall: the next survey, run on copies of all that it would change.

use glam::IVec4;

use super::records::{EACH_RUN, FIELDS, pass};
use super::room::{Agenda, Room};
use super::{SURVEY, probe, steer};
use crate::gpu::{Output, Readback};
use crate::{Buffer, Commands, GpuError, Module, Pass, PassContext, Schedule, Shape, Task, wgsl};

const MOST_BOXES: usize = 1_024;

pub(super) const MODULE: Module = wgsl!("forecast.wgsl");

const FORECAST: &[Task] = &[
    Task::All(SURVEY),
    Task::Run(&pass(&MODULE, "list_movers", EACH_RUN)),
    Task::Run(&steer::PASS),
    Task::Run(&probe::PASS),
    Task::Run(&Pass {
        outputs: |PassContext { gpu, .. }| {
            vec![Output::Scratch("forecast", gpu.storage::<[IVec4; 2]>("forecast", 1 + MOST_BOXES))]
        },
        ..pass(&MODULE, "main", EACH_RUN)
    }),
];

/// Tells which solids will fall, and changes nothing in their world.
pub struct Forecaster {
    schedule: Schedule,
    /// Each buffer of the world's, and its copy.
    copies: Vec<(Buffer, Buffer)>,
    boxes: Buffer,
    agenda: Agenda,
}

impl Forecaster {
    /// For the world that `tick` runs, unless it has no rigid solids.
    pub(crate) fn new(tick: &Schedule, room: &Room) -> Result<Option<Self>, GpuError> {
        if tick.buffer(FIELDS[0].name).is_err() {
            return Ok(None);
        }
        let PassContext { gpu, grid, materials, .. } = &tick.context;
        let mut context = PassContext::new(gpu, grid, materials);
        for name in ["tick", "flow_surfaces", "breakage"] {
            context.resources.add(name, tick.buffer(name)?)?;
        }
        context.resources.replace("dirty", gpu.storage::<u32>("dirty bits", grid.chunk_count()))?;
        context.resources.add("flyers", gpu.storage::<IVec4>("flyers", 1))?;
        let mut schedule = Schedule::new(context, FORECAST)?;
        let agenda = Agenda::urgent(room.held).counted(&mut schedule)?;
        Room::default().grow(&mut schedule, agenda.needs())?;
        let names = FIELDS.iter().map(|field| field.name).chain(["dirty"]);
        let copies = names.map(|name| Ok((tick.buffer(name)?, schedule.buffer(name)?)));
        let copies = copies.collect::<Result<_, GpuError>>()?;
        Ok(Some(Self { boxes: schedule.buffer("forecast")?, copies, schedule, agenda }))
    }

    /// Whether the world's buffers have grown since, so that it needs another.
    pub fn is_outgrown(&self, world: &PassContext) -> bool {
        let mut buffers = FIELDS.iter().zip(&self.copies);
        buffers.any(|(field, (known, _))| {
            world.resources.buffer(field.name).is_ok_and(|it| **it != **known)
        })
    }

    /// Asks about the world as it is at this point in the commands.
    pub fn ask(&self, commands: &mut Commands) -> Forecast {
        for (buffer, copy) in &self.copies {
            commands.encoder.copy_buffer_to_buffer(buffer, 0, copy, 0, buffer.size());
        }
        self.agenda.upload(&self.schedule, commands);
        self.schedule.clear(commands);
        self.schedule.run(commands, "forecast");
        Forecast(commands.read(&self.boxes, 0..self.boxes.size()))
    }
}

/// A forecast on its way back from the GPU.
pub struct Forecast(Readback);

impl Forecast {
    /// Whether [`Forecast::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.0.is_ready()
    }

    /// A box round each body that will move and each run that will crumble, up to 1,024 in no order.
    pub fn take(self) -> Result<Vec<Shape>, GpuError> {
        let records = self.0.take::<[IVec4; 2]>()?;
        let boxes = records[1..].iter().take(records[0][0].x as usize);
        Ok(boxes
            .map(|[low, high]| Shape::Box { min: low.truncate(), max: high.truncate() + 1 })
            .collect())
    }
}
