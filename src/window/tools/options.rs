//! Controls that several tools have in the toolbox.

use imgui::Ui;

use super::kit::{RADII, REACHES, Tip, toggle_reach};
use crate::window::panels::widgets::{choice, slider};
use crate::window::studio::Studio;

pub fn tip(ui: &Ui, studio: &mut Studio) {
    let tips = [("Sphere", Tip::Sphere), ("Cube", Tip::Cube), ("Spray", Tip::Spray)];
    choice(ui, "tip", &tips, &mut studio.kit.tip);
}

pub fn size(ui: &Ui, studio: &mut Studio) {
    slider(ui, "Size", RADII, "%d", &mut studio.kit.radius);
}

pub fn height(ui: &Ui, height: &mut i32) {
    slider(ui, "Height", 1..=512, "%d cells", height);
}

pub fn reach(ui: &Ui, studio: &mut Studio) {
    if ui.checkbox("In the air", &mut studio.kit.reach.is_some()) {
        toggle_reach(studio);
    }
    if let Some(reach) = &mut studio.kit.reach {
        slider(ui, "Distance", REACHES, "%.0f cells", reach);
    }
}
