//! The panels around the picture. A new one is a file here and a line in [`show`].

mod keys;
mod menu;
mod messages;
pub mod theme;
mod timeline;
mod timings;
mod toolbox;
mod transport;
pub mod widgets;
mod world;

use imgui::Ui;

use super::dialogs;
use super::editor::Editor;
use super::tool_controller::ToolController;

/// In ems: the width of a side panel, and the least of a window that has room for both.
const SIDE_WIDTH: f32 = 15.3;
const ROOM_FOR_BOTH: f32 = 3.3 * SIDE_WIDTH;

pub fn show(ui: &Ui, editor: &mut Editor, controller: &mut ToolController) {
    if editor.shows_panels {
        menu::show(ui, editor);
        toolbox::show(ui, editor, controller);
        if ui.io().display_size[0] >= widgets::em(ui, ROOM_FOR_BOTH) {
            world::show(ui, editor);
        }
        transport::show(ui, editor);
    }
    timings::show(ui, editor);
    keys::show(ui, editor);
    messages::show(ui, editor);
    dialogs::show(ui, editor);
}
