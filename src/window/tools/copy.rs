//! Copies a box of cells, to be stamped.

use anyhow::Result;
use glam::IVec3;
use imgui::Ui;

use super::block::dragged_box;
use super::{Entry, Gesture, NEUTRAL, Tool, Tracking, options, stamp};
use crate::window::editor::Editor;
use crate::{Marker, Shape};

pub const TOOL: Entry = Entry {
    name: "Copy",
    keys: &["C", "Ctrl+C"],
    hint: "Drag from corner to corner, around what you want",
    paints: false,
    works_in_air: true,
    tracking: Tracking::Live,
    make: || Box::new(Copy { height: 64 }),
};

struct Copy {
    height: i32,
}

impl Tool for Copy {
    fn release(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        let corners = dragged_box(editor, gesture, self.height);
        let [min, max] = corners.map(|corner| corner.max(IVec3::ZERO).as_uvec3());
        let cells = editor.session.checkpoint()?.cells(min, max)?;
        stamp::take_up(editor, cells);
        Ok(())
    }

    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker> {
        let [min, max] = dragged_box(editor, gesture, self.height);
        vec![Marker { shape: Shape::Box { min, max }, color: NEUTRAL }]
    }

    fn options(&mut self, ui: &Ui, _: &mut Editor) {
        options::height(ui, &mut self.height);
    }
}
