//! Turns one material into another, and adds nothing to empty space.

use anyhow::Result;

use super::{Entry, Gesture, Tool, Tracking};
use crate::window::editor::Editor;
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
    fn drag(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        let Gesture { start, previous, now } = gesture;
        let replaced = start.code.map(|code| editor.session.sandbox().materials().id_of(code));
        let over = replaced.map_or(Over::Except(0), Over::Only);
        let stroke = editor.kit.stroke(previous.cell, now.cell, now);
        editor.session.act(Action::Paint(Edit { over, ..stroke }))
    }

    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker> {
        vec![editor.kit.marker(editor.kit.shape_at(gesture.now.cell))]
    }
}
