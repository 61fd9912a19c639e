//! The panels around the picture. A new one is a file here and a line in [`show`].

mod keys;
mod menu;
mod messages;
mod room;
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
pub use room::Room;
use widgets::em;

/// In ems: the width of a side panel, and the least of a window that has room for both.
const SIDE_WIDTH: f32 = 15.3;
const ROOM_FOR_BOTH: f32 = 3.3 * SIDE_WIDTH;
/// In ems: what the toolbox and the timeline need side by side, and the tallest dialog.
const LEAST_SIZE: [f32; 2] = [43.0, 22.0];

pub fn show(ui: &Ui, editor: &mut Editor, controller: &mut ToolController) {
    let whole = Room::below_the_menu(ui);
    let middle = if editor.shows_panels { surround(ui, editor, controller, whole) } else { whole };
    timings::show(ui, editor);
    keys::show(ui, editor, whole);
    messages::show(ui, editor, middle);
    dialogs::show(ui, editor);
}

/// Shows the panels along the edges, and gives the room that they leave.
fn surround(ui: &Ui, editor: &mut Editor, controller: &mut ToolController, whole: Room) -> Room {
    let has_both = ui.io().display_size[0] >= em(ui, ROOM_FOR_BOTH);
    let (left, rest) = whole.split_left(em(ui, SIDE_WIDTH));
    let (right, between) = rest.split_right(em(ui, SIDE_WIDTH));
    let middle = if has_both { between } else { rest };
    let fits_between = middle.width() >= transport::width(ui);

    menu::show(ui, editor);
    let bottom = transport::show(ui, editor, if fits_between { middle } else { rest });
    let fit = |room: Room| bottom.map_or(room, |bottom| room.above(bottom));
    toolbox::show(ui, editor, controller, left);
    if has_both {
        world::show(ui, editor, fit(right));
    }
    fit(middle)
}
