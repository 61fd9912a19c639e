//! Digs away whatever the pointer goes over.

use anyhow::Result;

use super::{AIR, Entry, Gesture, REMOVING, Tool, Tracking};
use crate::window::editor::Editor;
use crate::{Action, Edit, Marker, Over};

pub const TOOL: Entry = Entry {
    name: "Erase",
    keys: &["X"],
    hint: "Drag to dig. Shift keeps the trench level",
    paints: false,
    works_in_air: true,
    tracking: Tracking::Frozen,
    make: || Box::new(Erase),
};

struct Erase;

impl Tool for Erase {
    fn drag(&mut self, editor: &mut Editor, Gesture { previous, now, .. }: &Gesture) -> Result<()> {
        let stroke = editor.kit.stroke(previous.cell, now.cell, now);
        editor.session.act(Action::Paint(Edit { material: AIR, over: Over::Anything, ..stroke }))
    }

    fn hold(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        self.drag(editor, &Gesture { previous: gesture.now, ..*gesture })
    }

    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker> {
        vec![Marker { shape: editor.kit.shape_at(gesture.now.cell), color: REMOVING }]
    }
}
