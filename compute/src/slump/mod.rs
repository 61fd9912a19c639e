//! Cliffs of powder coming down.
//!
//! Blocks move only the skin of a pile, so a cliff would take a minute to fall. Here its foot is fed
//! from as far up as it is too steep, until blocks have only to round it off. That is along lines
//! that run along `x` on one tick and `z` on the next.

mod find_cliffs;
mod plan_slumps;
mod swap;
mod wake_cliffs;

use crate::materials::Pile;
use crate::{Module, Phase, Task, wgsl};

/// The slump's part of a tick.
pub(crate) const TASK: Task = Task::If(
    |context| {
        context.may_hold(|state| {
            state.traits.phase == Phase::Powder && state.traits.pile != Pile::Stack
        })
    },
    &[
        Task::Run(&wake_cliffs::PASS),
        Task::Run(&find_cliffs::PASS),
        Task::Run(&plan_slumps::PASS),
        Task::Run(&swap::PASS),
    ],
);

pub(crate) const MODULES: &[Module] = &[
    wgsl!("claims.wgsl"),
    find_cliffs::MODULE,
    plan_slumps::MODULE,
    swap::MODULE,
    wake_cliffs::MODULE,
];
