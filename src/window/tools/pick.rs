//! Takes the material that is pointed at.

use anyhow::Result;
use imgui::Ui;

use super::{Entry, Gesture, NEUTRAL, Tool, Tracking};
use crate::window::editor::Editor;
use crate::{Marker, Shape};

pub const TOOL: Entry = Entry {
    name: "Pick",
    keys: &["I"],
    hint: "Click a cell to take its material",
    paints: false,
    works_in_air: false,
    tracking: Tracking::Live,
    make: || Box::new(Pick),
};

struct Pick;

impl Tool for Pick {
    fn release(&mut self, editor: &mut Editor, Gesture { now, .. }: &Gesture) -> Result<()> {
        if let Some(code) = now.code.or(now.haze) {
            editor.take_material(editor.session.sandbox().materials().id_of(code));
        }
        Ok(())
    }

    fn cursor(&self, _: &Editor, Gesture { now, .. }: &Gesture) -> Vec<Marker> {
        vec![Marker { shape: Shape::Box { min: now.cell, max: now.cell + 1 }, color: NEUTRAL }]
    }

    fn options(&mut self, _: &Ui, _: &mut Editor) {}
}
