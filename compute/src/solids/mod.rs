//! Loose solids: finding what nothing holds, and moving it whole.
//!
//! Every eighth tick, if a solid has changed, a *survey* lists the runs of rigid cells, labels the pieces
//! that they make, and judges each body that no anchor holds. Every tick then moves the bodies that it set
//! going. docs/solids.md tells the whole of it.

mod forecast;
mod matter;
mod moving;
mod records;
mod survey;

pub use forecast::{Forecast, Forecaster};
pub(crate) use moving::MODULES as MOVING_MODULES;
pub(crate) use records::{FIELDS, MODULES as RECORD_MODULES};
pub(crate) use survey::MODULES as SURVEY_MODULES;

use crate::{Commands, Module, Schedule, Task};

/// Ticks from one survey to the next. A change keeps a world awake for as long, so none is slept through.
const SURVEY_PERIOD: u32 = 8;

/// The solids' part of a tick.
pub(crate) const TASK: Task = Task::If(
    |context| {
        context.may_hold(|state| matter::is_rigid(context, state)) || context.came_with(FIELDS)
    },
    &[
        Task::Every(SURVEY_PERIOD, &[Task::All(survey::PASSES), Task::Run(&survey::ENLIST)]),
        Task::All(moving::PASSES),
    ],
);

/// Keeps the next survey from being put off, as one after an edit must not be.
pub(crate) fn hurry(schedule: &Schedule, commands: &mut Commands) {
    if let Ok(signatures) = schedule.buffer(records::SIGNATURES.name) {
        commands.encoder.clear_buffer(&signatures, 0, Some(size_of::<u32>() as u64));
    }
}

pub(crate) const MODULES: &[Module] = &[forecast::MODULE, matter::MODULE];
