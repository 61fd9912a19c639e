//! News and errors, at the top of the picture.

use imgui::Ui;

use super::room::Room;
use super::widgets::{complaint, em};
use crate::window::editor::Editor;

pub fn show(ui: &Ui, editor: &mut Editor, room: Room) {
    let notices = &mut editor.notices;
    if notices.news().is_none() && notices.errors.is_empty() {
        return;
    }
    let width = (room.width() - em(ui, 2.0)).max(1.0);
    // Mere news must not catch a click that was meant for the world.
    room.panel(ui, "messages", [0.5, 0.0]).mouse_inputs(!notices.errors.is_empty()).build(|| {
        for (_, error) in &notices.errors {
            complaint(ui, error, width);
            ui.spacing();
        }
        if !notices.errors.is_empty() && ui.button("Dismiss") {
            notices.errors.clear();
        }
        if let Some(news) = notices.news() {
            let _wrap = ui.push_text_wrap_pos_with_pos(width);
            ui.text(news);
        }
    });
}
