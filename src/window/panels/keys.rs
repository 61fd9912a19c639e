//! The list of keys.

use imgui::Ui;

use super::room::Room;
use super::theme::SAND;
use super::widgets::{em, heading};
use crate::window::commands::{GESTURES, MENUS};
use crate::window::editor::Editor;
use crate::window::tools::TOOLS;

pub fn show(ui: &Ui, editor: &mut Editor, room: Room) {
    if !editor.shows_keys {
        return;
    }
    room.panel(ui, "keys", [0.5, 0.4]).bg_alpha(1.0).horizontal_scrollbar(true).build(|| {
        let _spacing = ui.push_style_var(imgui::StyleVar::ItemSpacing([em(ui, 2.0), em(ui, 0.15)]));
        ui.group(|| {
            section(ui, "Mouse and moving", GESTURES.iter().copied());
            section(ui, "Tools", TOOLS.iter().map(|tool| (tool.keys[0], tool.name)));
        });
        for menus in MENUS.chunks(3) {
            ui.same_line();
            ui.group(|| {
                for (title, commands) in menus {
                    section(
                        ui,
                        title,
                        commands.iter().map(|command| (command.keys[0], command.name)),
                    );
                }
            });
        }
        ui.spacing();
        editor.shows_keys = !ui.button("Close");
    });
}

fn section<'a>(ui: &Ui, title: &str, rows: impl Iterator<Item = (&'a str, &'a str)> + Clone) {
    heading(ui, title);
    ui.group(|| rows.clone().for_each(|(key, _)| ui.text_colored(SAND, key)));
    ui.same_line_with_spacing(0.0, em(ui, 0.8));
    ui.group(|| rows.for_each(|(_, effect)| ui.text(effect)));
}
