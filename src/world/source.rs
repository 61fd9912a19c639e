//! Sources and drains: edits that are made on every tick.

use glam::{DVec3, IVec3, UVec3};
use zandbak_compute::{Over, Shape, SourceEdit};

use super::building::why_no_cells;

/// What a source does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Emits the material with this id into air, and under any other liquid, which it lifts.
    Emit(u8),
    /// Removes the material with this id or, with none, whatever is not solid.
    Drain(Option<u8>),
}

/// A source or a drain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    /// What it does.
    pub flow: Flow,
    /// Where.
    pub shape: Shape,
    /// The cells that it changes in a tick, if there are that many. With none, all that it can.
    pub rate: Option<f64>,
    /// The first tick on which it acts.
    pub from: u64,
    /// The first tick on which it no longer does.
    pub until: Option<u64>,
    /// Whether it goes on emitting under its own liquid.
    pub spring: bool,
    /// What it throws its cells with, in m/s. With none, they drop.
    pub velocity: Option<DVec3>,
}

impl Source {
    /// One that acts on all of `shape`, for ever.
    pub fn new(flow: Flow, shape: Shape) -> Self {
        Self { flow, shape, rate: None, from: 0, until: None, spring: false, velocity: None }
    }

    /// Its edit on `tick`, if it acts then.
    pub(crate) fn edit_at(&self, tick: u64) -> Option<SourceEdit> {
        let age = tick.checked_sub(self.from)? as f64;
        if self.until.is_some_and(|until| tick >= until)
            || self.rate.is_some_and(|rate| rate <= 0.0)
        {
            return None;
        }
        let (material, over, displaces) = match self.flow {
            Flow::Emit(0) | Flow::Drain(Some(0)) => return None,
            Flow::Emit(id) if self.spring => (id, Over::Only(0), Some(Over::Anything)),
            Flow::Emit(id) => (id, Over::Only(0), Some(Over::Except(id))),
            Flow::Drain(id) => (0, id.map_or(Over::Moving, Over::Only), None),
        };
        // Fractions of a cell add up over the ticks.
        let quota =
            self.rate.map(|rate| ((rate * (age + 1.0)).round() - (rate * age).round()) as u32);
        Some(SourceEdit {
            shape: self.shape,
            material,
            over,
            displaces,
            quota,
            velocity: self.velocity,
        })
    }

    /// What is wrong with it, if it can do nothing in a world of this size.
    pub(crate) fn why_idle(&self, size: UVec3) -> Option<String> {
        let (kind, is_air) = match self.flow {
            Flow::Emit(id) => ("source", id == 0),
            Flow::Drain(id) => ("drain", id == Some(0)),
        };
        if is_air {
            return Some(format!(
                "a {kind} of air does nothing; a drain with no `material` makes air"
            ));
        }
        why_no_cells(self.shape, IVec3::ZERO, size).map(|why| format!("this {kind} {why}"))
    }

    /// Whether it has yet to make its first edit, at the start of `tick`.
    pub(crate) fn is_yet_to_start(&self, tick: u64) -> bool {
        self.from >= tick && self.edit_at(self.from).is_some()
    }
}
