//! Sets off a blast where it is clicked.

use anyhow::Result;
use glam::IVec3;
use imgui::Ui;

use super::pour::start_time;
use super::{Entry, Gesture, REMOVING, Tool, Tracking};
use crate::window::editor::Editor;
use crate::window::panels::widgets::slider;
use crate::{Action, Blast, Marker, Shape};

pub const TOOL: Entry = Entry {
    name: "Blast",
    keys: &["O"],
    hint: "Click to blow a crater. It throws what is loose, and breaks what is not too hard",
    paints: false,
    works_in_air: true,
    tracking: Tracking::Live,
    make: || Box::new(Blaster { radius: 16 }),
};

struct Blaster {
    radius: u32,
}

impl Tool for Blaster {
    fn release(&mut self, editor: &mut Editor, Gesture { now, .. }: &Gesture) -> Result<()> {
        let last = editor.session.sandbox().size().as_ivec3() - 1;
        let at = now.open_cell().clamp(IVec3::ZERO, last);
        editor.session.act(Action::Blast(Blast { at, radius: self.radius.into() }))?;
        start_time(editor, true);
        Ok(())
    }

    fn cursor(&self, _: &Editor, Gesture { now, .. }: &Gesture) -> Vec<Marker> {
        let shape =
            Shape::Sphere { center: now.open_cell().as_dvec3(), radius: self.radius.into() };
        vec![Marker { shape, color: REMOVING }]
    }

    fn options(&mut self, ui: &Ui, _: &mut Editor) {
        slider(ui, "Radius", 2..=*Blast::RADII.end() as u32, "%d cells", &mut self.radius);
    }
}
