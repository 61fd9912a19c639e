//! Triggers: the rules with a temperature, a count of neighbours, a timer, a blast or a throw.
//!
//! They look beyond their own cells, so all are picked before any cell changes. A world with no cell
//! that fits one records none of these passes.

mod entries;
mod filter_triggers;
mod fire_triggers;
mod pick_triggers;
mod wake_triggers;

use crate::materials::Trigger;
use crate::{Module, PassContext, Task, blast};

/// The triggers' part of a tick.
pub(crate) const TASK: Task = Task::If(
    |context| context.may_trigger(|_| true),
    &[
        Task::Run(&wake_triggers::PASS),
        Task::Run(&filter_triggers::PASS),
        Task::Run(&pick_triggers::PASS),
        Task::If(blast::is_needed, &[Task::Run(&fire_triggers::CHARGE_BLASTS)]),
        Task::Run(&fire_triggers::CHANGE_CELLS),
    ],
);

pub(crate) const MODULES: &[Module] = &[
    entries::MODULE,
    filter_triggers::MODULE,
    fire_triggers::MODULE,
    pick_triggers::MODULE,
    wake_triggers::MODULE,
];

impl PassContext {
    /// Whether a trigger that passes `test` can fire in the world, for a [`Task::If`].
    pub(crate) fn may_trigger(&self, test: fn(&Trigger) -> bool) -> bool {
        self.materials.has_trigger_among(self.grid.contents(), test)
    }

    /// It goes by the palette and not by the contents, as shaders do.
    pub(crate) fn rules_read_temperature(&self) -> bool {
        let codes = self.grid.palette().codes();
        self.materials.has_trigger_among(codes, |trigger| trigger.temperatures.is_some())
    }
}
