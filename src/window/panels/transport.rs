//! The panel at the bottom: time, and undo.

use imgui::{StyleVar, Ui};

use super::room::Room;
use super::timeline;
use super::widgets::{em, highlight};
use crate::window::commands;
use crate::window::editor::Editor;

/// In ems: that of the row of buttons.
const WIDTH: f32 = 24.8;

pub fn width(ui: &Ui) -> f32 {
    em(ui, WIDTH) + 2.0 * ui.clone_style().window_padding[0]
}

/// Says what it takes of the room.
pub fn show(ui: &Ui, editor: &mut Editor, room: Room) -> Option<Room> {
    room.panel(ui, "transport", [0.5, 1.0]).build(|| {
        timeline::show(ui, editor, em(ui, WIDTH));
        let _padding = ui.push_style_var(StyleVar::FramePadding([em(ui, 0.6), em(ui, 0.45)]));
        let button = |label: &str, is_enabled: bool| {
            let _disabled = ui.begin_disabled(!is_enabled);
            let is_clicked = ui.button(label);
            ui.same_line();
            is_clicked
        };
        let (undoable, redoable) = editor.session.timeline().steps();
        if button("Undo", undoable > 0) {
            editor.attempt(commands::undo);
        }
        if button("Redo", redoable > 0) {
            editor.attempt(commands::redo);
        }

        let is_running = editor.pace.is_running();
        let colors = highlight(ui, !is_running);
        let label = if is_running { "Pause  (P)###play" } else { "Play  (P)###play" };
        if ui.button_with_size(label, [em(ui, 7.0), 0.0]) {
            editor.pace.set_running(!is_running);
        }
        drop(colors);
        ui.same_line();
        if button("Step", true) {
            editor.attempt(commands::step_once);
        }

        if button("\u{2013}", true) {
            editor.pace.shift_speed(-1);
        }
        let (left, speed) = (ui.cursor_pos()[0], format!("{}\u{d7}", editor.pace.speed()));
        ui.same_line_with_pos(left + (em(ui, 2.4) - ui.calc_text_size(&speed)[0]) / 2.0);
        ui.text(speed);
        ui.same_line_with_pos(left + em(ui, 2.7));
        if ui.button("+") {
            editor.pace.shift_speed(1);
        }
        Room::taken(ui)
    })
}
