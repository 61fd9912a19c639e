//! The menu bar, with what the pointer is on at its right end.

use imgui::Ui;

use super::theme::{ALARM, SAND};
use super::widgets::{em, menu, title};
use crate::window::commands::MENUS;
use crate::window::dialogs::Worlds;
use crate::window::editor::Editor;
use crate::{Code, DebugView};

pub fn show(ui: &Ui, editor: &mut Editor) {
    let spacing = ui.push_style_var(imgui::StyleVar::ItemSpacing([em(ui, 0.9), em(ui, 0.5)]));
    ui.main_menu_bar(|| {
        for (name, commands) in MENUS {
            menu(ui, name, || {
                for command in *commands {
                    if ui.menu_item_config(command.name).shortcut(command.keys[0]).build() {
                        editor.attempt(command.run);
                    }
                }
            });
        }
        if ui.menu_item("Worlds") {
            Worlds::ask(editor);
        }
        if ui.menu_item("Keys") {
            editor.shows_keys ^= true;
        }
        if let Some(film) = &editor.film {
            ui.text_colored(ALARM, format!("Recording: {} frames", film.frames));
        }
        if editor.debug != DebugView::Picture {
            ui.text_colored(SAND, format!("View: {} (Esc)", editor.debug));
        }
        let text = pointed_at(editor).unwrap_or_default();
        let left = ui.window_size()[0] - ui.calc_text_size(&text)[0] - em(ui, 1.0);
        if left > ui.cursor_pos()[0] {
            ui.same_line_with_pos(left);
            ui.text_disabled(text);
        }
    });
    spacing.end();
}

fn pointed_at(editor: &Editor) -> Option<String> {
    if editor.is_pointing_outside() {
        return Some("outside the world".into());
    }
    let (aim, materials) = (editor.hovered()?, editor.session.sandbox().materials());
    let name = |code: Code| {
        let form = materials.form(code)?;
        let state = form.state.as_ref().map(|state| format!(" ({state})")).unwrap_or_default();
        Some(format!("{}{state}", title(materials.get(form.id)?)))
    };
    let names: Vec<String> = [aim.haze, aim.code].into_iter().flatten().filter_map(name).collect();
    let [x, y, z] = aim.cell.with_y(aim.cell.y.max(0)).to_array();
    let temperature = aim.code.and(editor.probes.temperature);
    let degrees =
        temperature.map(|it| format!("    {} \u{b0}C", it.round() as i32)).unwrap_or_default();
    Some(format!("{}{degrees}    {x}, {y}, {z}", names.join(" over ")))
}
