//! Controls that several tools have in the toolbox.

use imgui::Ui;

use super::kit::{RADII, REACHES, Tip, toggle_reach};
use crate::window::editor::Editor;
use crate::window::panels::widgets::{choice, slider};

pub fn tip(ui: &Ui, editor: &mut Editor) {
    let tips = [("Sphere", Tip::Sphere), ("Cube", Tip::Cube), ("Spray", Tip::Spray)];
    choice(ui, "tip", &tips, &mut editor.kit.tip);
}

pub fn size(ui: &Ui, editor: &mut Editor) {
    slider(ui, "Size", RADII, "%d", &mut editor.kit.radius);
}

pub fn height(ui: &Ui, height: &mut i32) {
    slider(ui, "Height", 1..=512, "%d cells", height);
}

pub fn reach(ui: &Ui, editor: &mut Editor) {
    if ui.checkbox("In the air", &mut editor.kit.reach.is_some()) {
        toggle_reach(editor);
    }
    if let Some(reach) = &mut editor.kit.reach {
        slider(ui, "Distance", REACHES, "%.0f cells", reach);
    }
}
