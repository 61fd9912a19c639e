//! News and errors, at the top of the picture.

use imgui::Ui;

use super::SIDE_WIDTH;
use super::widgets::{complaint, em, panel};
use crate::window::editor::Editor;

pub fn show(ui: &Ui, editor: &mut Editor) {
    let notices = &mut editor.notices;
    if notices.news().is_none() && notices.errors.is_empty() {
        return;
    }
    let width = (ui.io().display_size[0] - em(ui, 2.0 * SIDE_WIDTH + 4.0)).max(em(ui, 16.0));
    // Mere news must not catch a click that was meant for the world.
    panel(ui, "messages", [0.5, 0.0]).mouse_inputs(!notices.errors.is_empty()).build(|| {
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
