//! Cells with a velocity.
//!
//! A *flyer* is a record beside the grid. Its cell stays in the grid, where counts, faces and reactions
//! find it, and is marked *aloft* so that the fall pass leaves it alone. The record follows a parabola
//! through gas and what flies or falls, and the cell swaps into the last free place on that path. So it
//! can lag behind in a crowd, but is never lost and never passes a wall.

mod aim;
mod fly;
mod flyers;
mod muster;
pub(crate) mod splash;

pub use flyers::READS_FLYERS;
pub(crate) use flyers::{FLYERS, RESTORE, buffer, in_speed_units};

use crate::{Module, PassContext, Task, wgsl};

/// The flight's part of a tick. It comes after every pass that launches.
pub(crate) const TASK: Task =
    Task::If(may_fly, &[Task::Run(&muster::PASS), Task::Run(&aim::PASS), Task::Run(&fly::PASS)]);

pub(crate) const MODULES: &[Module] = &[
    wgsl!("launch.wgsl"),
    wgsl!("path.wgsl"),
    aim::MODULE,
    aim::MOVES,
    flyers::MODULE,
    flyers::RESTORE_MODULE,
    fly::MODULE,
    muster::MODULE,
    splash::MODULE,
];

fn may_fly(context: &PassContext) -> bool {
    context.may_hold(|state| state.traits.phase.falls()) || context.came_with(&[FLYERS])
}
