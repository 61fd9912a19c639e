//! The panel at the bottom: time, and undo.

use imgui::{StyleVar, Ui};

use super::widgets::{em, highlight, panel};
use crate::window::commands;
use crate::window::studio::Studio;

pub fn show(ui: &Ui, studio: &mut Studio) {
    panel(ui, "transport", [0.5, 1.0]).build(|| {
        let _padding = ui.push_style_var(StyleVar::FramePadding([em(ui, 0.6), em(ui, 0.45)]));
        let button = |label: &str, is_enabled: bool| {
            let _disabled = ui.begin_disabled(!is_enabled);
            let is_clicked = ui.button(label);
            ui.same_line();
            is_clicked
        };
        let (undoable, redoable) = studio.session.steps();
        if button("Undo", undoable > 0) {
            studio.attempt(commands::undo);
        }
        if button("Redo", redoable > 0) {
            studio.attempt(commands::redo);
        }

        let is_running = studio.pace.is_running();
        let colors = highlight(ui, !is_running);
        let label = if is_running { "Pause  (P)###play" } else { "Play  (P)###play" };
        if ui.button_with_size(label, [em(ui, 7.0), 0.0]) {
            studio.pace.set_running(!is_running);
        }
        drop(colors);
        ui.same_line();
        if button("Step", true) {
            studio.attempt(commands::step_once);
        }

        if button("\u{2013}", true) {
            studio.pace.shift_speed(-1);
        }
        let (left, speed) = (ui.cursor_pos()[0], format!("{}\u{d7}", studio.pace.speed()));
        ui.same_line_with_pos(left + (em(ui, 2.4) - ui.calc_text_size(&speed)[0]) / 2.0);
        ui.text(speed);
        ui.same_line_with_pos(left + em(ui, 2.7));
        if ui.button("+") {
            studio.pace.shift_speed(1);
        }
    });
}
