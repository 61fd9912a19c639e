//! Powder that has landed: avalanches.
//!
//! A grain on a slope that is too steep *hops* down it, several cells at once. Over that distance
//! whole cells can tell one angle from another, and a direction can be any, so piles are round and
//! rest at their own angle. Every hop takes a grain down, so they all come to an end.
//! docs/powders.md tells the whole of it.

mod find_landings;
mod hop;
mod hops;
mod list_slopes;
mod probe_slopes;
mod repose;
mod wake_slopes;

use crate::{Module, Task, wgsl};

/// The powders' part of a tick.
pub(crate) const TASK: Task = Task::If(
    |context| context.may_hold(|state| state.traits.slides()),
    &[
        Task::Run(&wake_slopes::PASS),
        Task::Run(&list_slopes::PASS),
        Task::Run(&probe_slopes::PASS),
        Task::Run(&find_landings::PASS),
        Task::Run(&hop::PASS),
    ],
);

pub(crate) const MODULES: &[Module] = &[
    wgsl!("path.wgsl"),
    find_landings::MODULE,
    hop::MODULE,
    hops::MODULE,
    hops::PROPOSE,
    list_slopes::MODULE,
    probe_slopes::MODULE,
    repose::MODULE,
    wake_slopes::MODULE,
];
