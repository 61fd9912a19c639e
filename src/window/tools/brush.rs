//! Paints the material where the pointer goes.

use anyhow::Result;

use super::{Entry, Gesture, Tool, Tracking};
use crate::window::editor::Editor;
use crate::{Action, Marker, Phase};

pub const TOOL: Entry = Entry {
    name: "Brush",
    keys: &["B"],
    hint: "Drag to paint. Shift keeps the stroke level",
    paints: true,
    works_in_air: true,
    tracking: Tracking::Frozen,
    make: || Box::new(Brush),
};

struct Brush;

impl Tool for Brush {
    fn drag(&mut self, editor: &mut Editor, Gesture { previous, now, .. }: &Gesture) -> Result<()> {
        let kit = &editor.kit;
        editor.session.act(Action::Paint(kit.stroke(kit.centre(previous), kit.centre(now), now)))
    }

    fn hold(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        match editor.kit.phase() {
            Phase::Solid => Ok(()),
            _ => self.drag(editor, &Gesture { previous: gesture.now, ..*gesture }),
        }
    }

    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker> {
        vec![editor.kit.marker(editor.kit.shape_at(editor.kit.centre(&gesture.now)))]
    }
}
