//! The wind: dunes that form and travel, and whatever is blown along in the air.
//!
//! A smooth surface lies over the ground's whole cells. The wind carries a smooth flux of sand over it,
//! after the minimal model of Kroy, Sauermann and Herrmann, and grains are then dealt from where
//! the cells stand highest over that surface to where they stand lowest. So counts are exact, and the
//! noise of whole cells does not wear the dunes down. The avalanches in `powder/` make their slip faces.

mod airborne;
mod carry;
mod creep;
mod deal;
mod drift;
mod ground;
mod params;
mod saltate;
mod survey;
mod wake_dunes;
mod wake_wind;

pub use params::Wind;
pub(crate) use params::{FULL_LEAN, WindParams};

use crate::materials::MaterialState;
use crate::{Field, Module, PassContext, Phase, Task, wgsl};

/// Ticks from one step of the air to the next, and of the dunes.
const AIR_PERIOD: u32 = 2;
const DUNE_PERIOD: u32 = 4;

/// It finds the ground, while the row flags are fresh.
pub(crate) const SURVEY: Task = Task::If(
    |context| moves_dunes(context) || moves_air(context),
    &[Task::Every(AIR_PERIOD, &[Task::Run(&wake_wind::PASS), Task::Run(&survey::PASS)])],
);

/// The rest of the wind's part of a tick.
pub(crate) const TASK: Task = Task::All(&[
    Task::If(moves_air, &[Task::Every(AIR_PERIOD, AIR)]),
    Task::If(moves_dunes, &[Task::Every(DUNE_PERIOD, DUNES)]),
]);

const AIR: &[Task] = &[Task::Run(&airborne::FIND), Task::Run(&airborne::BLOW)];

const DUNES: &[Task] = &[
    Task::Run(&wake_dunes::PASS),
    Task::Run(&creep::PASS),
    Task::Run(&saltate::PASS),
    Task::Run(&deal::PASS),
    Task::Run(&carry::PASS),
];

pub(crate) const FIELDS: &[Field] = &[drift::DRIFT, saltate::INFLOW];

pub(crate) const MODULES: &[Module] = &[
    wgsl!("lines.wgsl"),
    airborne::BLOW_MODULE,
    airborne::FIND_MODULE,
    carry::MODULE,
    creep::MODULE,
    deal::MODULE,
    drift::MODULE,
    ground::MODULE,
    saltate::MODULE,
    survey::MODULE,
    wake_dunes::MODULE,
    wake_wind::MODULE,
];

fn is_lifted(state: &MaterialState, speed: f32) -> bool {
    let threshold = state.traits.wind_threshold.filter(|_| state.traits.phase == Phase::Powder);
    threshold.is_some_and(|it| params::in_steps(it) < params::in_steps(speed.into()))
}

fn moves_dunes(context: &PassContext) -> bool {
    context.may_hold(|state| is_lifted(state, context.strongest_wind)) || context.came_with(FIELDS)
}

fn moves_air(context: &PassContext) -> bool {
    let speed = context.strongest_wind;
    context.may_hold(|state| {
        let drifts = state.is_other_gas() && state.traits.drifts && speed > FULL_LEAN;
        let floats = state.traits.phase.falls() && state.traits.fall_speed.is_some() && speed > 0.0;
        drifts || floats || is_lifted(state, speed)
    })
}
