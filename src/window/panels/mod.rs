//! The panels around the picture. A new one is a file here and a line in [`show`].

mod keys;
mod menu;
mod messages;
pub mod theme;
mod timings;
mod toolbox;
mod transport;
pub mod widgets;
mod world;

use imgui::Ui;

use super::dialogs;
use super::hand::Hand;
use super::studio::Studio;

/// In ems: the width of a side panel, and the least of a window that has room for both.
const SIDE_WIDTH: f32 = 15.3;
const ROOM_FOR_BOTH: f32 = 3.3 * SIDE_WIDTH;

pub fn show(ui: &Ui, studio: &mut Studio, hand: &mut Hand) {
    if studio.shows_panels {
        menu::show(ui, studio);
        toolbox::show(ui, studio, hand);
        if ui.io().display_size[0] >= widgets::em(ui, ROOM_FOR_BOTH) {
            world::show(ui, studio);
        }
        transport::show(ui, studio);
    }
    timings::show(ui, studio);
    keys::show(ui, studio);
    messages::show(ui, studio);
    dialogs::show(ui, studio);
}
