//! Undo and redo, within a memory budget.

use std::collections::VecDeque;

use anyhow::Result;

use crate::{Checkpoint, Sandbox};

/// The memory that a history may hold besides its latest checkpoint, unless it is given another budget.
pub const DEFAULT_BUDGET_BYTES: usize = 256 << 20;
/// The most steps that can be undone, however small they are.
pub const MOST_STEPS: usize = 500;

/// The checkpoints before each edit of a sandbox, each with a `Note` of whatever else goes back with it.
pub struct History<Note = ()> {
    /// Oldest first.
    past: VecDeque<(Checkpoint, Note)>,
    /// The next to be redone is last.
    future: Vec<(Checkpoint, Note)>,
    budget_bytes: usize,
}

impl<Note> Default for History<Note> {
    fn default() -> Self {
        Self::with_budget(DEFAULT_BUDGET_BYTES)
    }
}

impl<Note> History<Note> {
    /// An empty history. Past the budget its oldest steps are dropped, but one is always kept.
    pub fn with_budget(budget_bytes: usize) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), budget_bytes }
    }

    /// Adds a step that goes back to `before`. What was undone can no longer be redone.
    pub fn record(&mut self, before: Checkpoint, note: Note) {
        self.future.clear();
        self.past.push_back((before, note));
        self.trim();
    }

    /// Puts the sandbox and the note back as they were before the last edit, if there was one.
    pub fn undo(&mut self, sandbox: &mut Sandbox, note: &mut Note) -> Result<bool> {
        let Some(step) = self.past.back_mut() else { return Ok(false) };
        exchange(step, sandbox, note)?;
        self.future.extend(self.past.pop_back());
        self.trim();
        Ok(true)
    }

    /// Puts them back as they were before the last undo, if nothing was edited since.
    pub fn redo(&mut self, sandbox: &mut Sandbox, note: &mut Note) -> Result<bool> {
        let Some(step) = self.future.last_mut() else { return Ok(false) };
        exchange(step, sandbox, note)?;
        self.past.extend(self.future.pop());
        self.trim();
        Ok(true)
    }

    /// How many steps can be undone, and how many redone.
    pub fn steps(&self) -> (usize, usize) {
        (self.past.len(), self.future.len())
    }

    /// The memory that counts towards the budget.
    pub fn bytes_held(&self) -> usize {
        self.costs().sum()
    }

    /// What dropping each step would free, from the oldest to the last but one.
    fn costs(&self) -> impl Iterator<Item = usize> {
        let checkpoints = || self.past.iter().chain(self.future.iter().rev()).map(|step| &step.0);
        checkpoints()
            .zip(checkpoints().skip(1))
            .map(|(checkpoint, next)| checkpoint.bytes_beyond(next))
    }

    fn trim(&mut self) {
        let costs: Vec<usize> = self.costs().collect();
        let mut held: usize = costs.iter().sum();
        for cost in costs {
            let is_over = held > self.budget_bytes || self.past.len() > MOST_STEPS;
            if !is_over || self.past.len() <= 1 {
                break;
            }
            self.past.pop_front();
            held -= cost;
        }
    }
}

/// On an error the step is left as it was.
fn exchange<Note>(
    step: &mut (Checkpoint, Note),
    sandbox: &mut Sandbox,
    note: &mut Note,
) -> Result<()> {
    let present = sandbox.checkpoint()?;
    sandbox.return_to(&step.0)?;
    step.0 = present;
    std::mem::swap(&mut step.1, note);
    Ok(())
}
