//! A timetable of actions: what the window records and `run --edits` replays.

use std::ops::Range;

use anyhow::Result;
use glam::UVec3;

use crate::text::TomlText;
use crate::world::building::{why_no_cells, why_no_stamp};
use crate::{Action, Sandbox};

/// Actions, each with the tick that it comes before. [`Edits::read`] and [`Edits::write`] keep
/// them in a file.
#[derive(Clone, Debug, Default)]
pub struct Edits {
    actions: Vec<(u64, Action)>,
    /// The file that they were read from, and where each is in it.
    written: Option<(TomlText, Vec<Range<usize>>)>,
}

impl PartialEq for Edits {
    fn eq(&self, other: &Self) -> bool {
        self.actions == other.actions
    }
}

impl FromIterator<(u64, Action)> for Edits {
    /// Sorts them by tick. Those of one tick keep their order.
    fn from_iter<T: IntoIterator<Item = (u64, Action)>>(actions: T) -> Self {
        let mut actions = Vec::from_iter(actions);
        actions.sort_by_key(|(tick, _)| *tick);
        Self { actions, written: None }
    }
}

impl Edits {
    /// The actions of a file, each with its span, so that one that fails can give its line.
    pub(crate) fn written_in(
        toml: TomlText,
        mut entries: Vec<((u64, Action), Range<usize>)>,
    ) -> Self {
        entries.sort_by_key(|((tick, _), _)| *tick);
        let (actions, spans) = entries.into_iter().unzip();
        Self { actions, written: Some((toml, spans)) }
    }

    /// Warns of those of a file that can do nothing in a world of this size.
    pub fn warn_of_idle(&self, size: UVec3) {
        let Some((toml, spans)) = &self.written else { return };
        for ((_, action), span) in self.actions.iter().zip(spans) {
            let of_edit = |why| format!("this edit {why}");
            let warning = match action {
                Action::Paint(edit) => why_no_cells(edit.shape, edit.sweep, size).map(of_edit),
                Action::Heat(edit) => why_no_cells(edit.shape, edit.sweep, size).map(of_edit),
                Action::Stamp { cells, at, .. } => why_no_stamp(cells, *at, size).map(of_edit),
                Action::Blast(blast) => (blast.at.as_uvec3().cmpge(size).any())
                    .then(|| "this blast is outside the world, so it does nothing".into()),
                Action::AddSource(source) => source.why_idle(size),
                _ => None,
            };
            warning.into_iter().for_each(|warning| toml.warn(span.clone(), warning));
        }
    }

    /// Every action, with its tick.
    pub fn all(&self) -> &[(u64, Action)] {
        &self.actions
    }

    /// The first tick after this one that has an action.
    pub fn next_tick_after(&self, tick: u64) -> Option<u64> {
        self.actions.get(self.indices_at(tick).end).map(|(next, _)| *next)
    }

    /// Applies the actions of the tick that the sandbox is at.
    pub fn apply_due(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.indices_at(sandbox.tick()).try_for_each(|index| {
            let (tick, action) = &self.actions[index];
            action.apply(sandbox).map_err(|error| {
                let error = error.context(format!("an edit at tick {tick} failed"));
                match &self.written {
                    Some((toml, spans)) => toml.error_at(spans[index].clone(), error),
                    None => error,
                }
            })
        })
    }

    /// Advances by `ticks`, applying the actions of each tick on the way, the last included.
    pub fn replay(&self, sandbox: &mut Sandbox, ticks: u64) -> Result<()> {
        let end = sandbox.tick().saturating_add(ticks);
        self.apply_due(sandbox)?;
        while sandbox.tick() < end {
            let next = self.next_tick_after(sandbox.tick()).map_or(end, |next| next.min(end));
            sandbox.step(next - sandbox.tick())?;
            self.apply_due(sandbox)?;
        }
        Ok(())
    }

    fn indices_at(&self, tick: u64) -> Range<usize> {
        let earlier = self.actions.partition_point(|(other, _)| *other < tick);
        earlier..self.actions.partition_point(|(other, _)| *other <= tick)
    }
}
