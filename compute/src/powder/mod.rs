//! Powder that has landed: avalanches, and the beds of streams.
//!
//! A grain on a slope that is too steep *hops* down it, several cells at once. Over that distance
//! whole cells can tell one angle from another, and a direction can be any, so piles are round and
//! rest at their own angle. Each of those takes a grain down, so they come to an end. Running liquid
//! carries grains much further. docs/simulation.md tells the whole of it.

mod deposit;
mod find_landings;
mod hop;
mod hops;
mod list_slopes;
mod probe_slopes;
mod repose;
mod scour;
mod trace_hops;
mod wake_slopes;

use crate::{Module, PassContext, Task, flow, wgsl};

/// The powders' part of a tick.
pub(crate) const TASK: Task = Task::If(
    |context| context.may_hold(|state| state.traits.slides()),
    &[
        Task::Run(&wake_slopes::PASS),
        Task::Run(&list_slopes::PASS),
        Task::Run(&probe_slopes::PASS),
        Task::Run(&trace_hops::PASS),
        Task::Run(&find_landings::PASS),
        Task::Run(&hop::PASS),
        Task::If(
            PassContext::may_hold_liquid,
            &[Task::Every(flow::STEP_TICKS, &[Task::Run(&scour::PASS), Task::Run(&deposit::PASS)])],
        ),
    ],
);

pub(crate) const MODULES: &[Module] = &[
    wgsl!("path.wgsl"),
    deposit::MODULE,
    find_landings::MODULE,
    hop::MODULE,
    hops::MODULE,
    hops::PROPOSE,
    list_slopes::MODULE,
    probe_slopes::MODULE,
    repose::MODULE,
    scour::MODULE,
    scour::SODDEN,
    trace_hops::MODULE,
    wake_slopes::MODULE,
];
