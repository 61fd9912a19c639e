//! Heat and cool whatever the pointer is held on.

use anyhow::Result;
use imgui::Ui;

use super::pour::start_time;
use super::{Entry, Gesture, Tool, Tracking, options};
use crate::window::commands;
use crate::window::editor::Editor;
use crate::window::panels::widgets::slider;
use crate::{Action, DebugView, HeatEdit, Heating, Marker, TICKS_PER_SEC};

pub const HEAT: Entry = Entry {
    name: "Heat",
    keys: &[";"],
    hint: "Hold to heat what you point at",
    paints: false,
    works_in_air: true,
    tracking: Tracking::Frozen,
    make: || Box::new(Heater { sign: 1.0, power: 1_000, color: [255, 150, 40] }),
};

pub const COOL: Entry = Entry {
    name: "Cool",
    keys: &["'"],
    hint: "Hold to cool what you point at",
    make: || Box::new(Heater { sign: -1.0, power: 300, color: [110, 160, 255] }),
    ..HEAT
};

struct Heater {
    sign: f64,
    /// In degrees a second.
    power: u32,
    color: [u8; 3],
}

impl Tool for Heater {
    fn press(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        start_time(editor, true);
        self.drag(editor, gesture)
    }

    fn drag(&mut self, editor: &mut Editor, Gesture { previous, now, .. }: &Gesture) -> Result<()> {
        editor.session.act(Action::Heat(HeatEdit {
            shape: editor.kit.shape_at(previous.cell),
            sweep: now.cell - previous.cell,
            heating: Heating::By(self.sign * f64::from(self.power) / f64::from(TICKS_PER_SEC)),
        }))
    }

    fn hold(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        self.drag(editor, &Gesture { previous: gesture.now, ..*gesture })
    }

    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker> {
        vec![Marker { shape: editor.kit.shape_at(gesture.now.cell), color: self.color }]
    }

    fn options(&mut self, ui: &Ui, editor: &mut Editor) {
        options::size(ui, editor);
        slider(ui, "Power", 10..=3_000, "%d \u{b0}C/s", &mut self.power);
        let mut is_shown = editor.debug == DebugView::Heat;
        if ui.checkbox("Show the heat (F4)", &mut is_shown) {
            commands::set_view(editor, if is_shown { DebugView::Heat } else { DebugView::Picture });
        }
    }
}
