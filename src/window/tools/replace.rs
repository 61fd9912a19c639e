//! Turns one material into another, and adds nothing to empty space.

use anyhow::Result;

use super::{Entry, Gesture, Tool, Tracking};
use crate::window::studio::Studio;
use crate::{Action, Edit, Marker, Over};

pub const TOOL: Entry = Entry {
    name: "Replace",
    keys: &["R"],
    hint: "Drag to repaint the material that you start on",
    paints: true,
    works_in_air: true,
    tracking: Tracking::Frozen,
    make: || Box::new(Replace),
};

struct Replace;

impl Tool for Replace {
    fn drag(&mut self, studio: &mut Studio, gesture: &Gesture) -> Result<()> {
        let Gesture { start, previous, now } = gesture;
        let replaced = start.code.map(|code| studio.session.sandbox().materials().id_of(code));
        let over = replaced.map_or(Over::Except(0), Over::Only);
        let stroke = studio.kit.stroke(previous.cell, now.cell, now);
        studio.session.act(Action::Paint(Edit { over, ..stroke }))
    }

    fn cursor(&self, studio: &Studio, gesture: &Gesture) -> Vec<Marker> {
        vec![studio.kit.marker(studio.kit.shape_at(gesture.now.cell))]
    }
}
