//! Heat: a temperature for every 2x2x2 cells, and the changes of phase that it brings.
//!
//! Such an *octant* is the largest box that a flat wall one cell thick cannot split. Air and wall
//! hold no heat: they only cool what touches them. docs/simulation.md tells the whole of it.

mod carry;
mod conduct;
mod crust;
mod edit;
mod field;
mod properties;
mod survey;
mod wake;

pub(crate) use edit::EDIT;
pub use edit::{HeatEdit, Heating};
pub use field::{Reading, Temperatures};
pub(crate) use field::{air_in, ask_for_temperature};

use crate::{Field, Module, PassContext, Task, wgsl};

/// Heat takes a step on the ticks that this divides.
pub(crate) const PERIOD: u32 = 8;

/// Heat's part of a tick.
pub(crate) const TASK: Task = Task::If(
    is_needed,
    &[Task::Every(
        PERIOD,
        &[
            Task::Run(&wake::LIST_STIRRED),
            Task::Run(&wake::SET_AIR),
            Task::Run(&survey::PASS),
            Task::Run(&carry::PASS),
            Task::Run(&wake::LIST_WARM),
            Task::Run(&conduct::PASS),
        ],
    )],
);

pub(crate) const FIELDS: &[Field] = &[field::TEMPERATURES, survey::PHASES, wake::WARMTH];

pub(crate) const MODULES: &[Module] = &[
    wgsl!("block.wgsl"),
    wgsl!("octants.wgsl"),
    wgsl!("phase_change.wgsl"),
    carry::MODULE,
    crust::MODULE,
    conduct::MODULE,
    edit::MODULE,
    field::MODULE,
    properties::MODULE,
    survey::MODULE,
    survey::PHASES_MODULE,
    wake::MODULE,
    wake::WARMTH_MODULE,
];

/// The flag of a shader that writes temperatures.
const WRITES_HEAT: &str = "writes_heat";

pub(crate) fn is_needed(context: &PassContext) -> bool {
    context.may_hold(|state| context.materials.stirs_heat(state))
        || context.came_with(FIELDS)
        || context.rules_read_temperature()
}
