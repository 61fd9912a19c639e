//! The panel on the left: materials, tools, and the options of the selected tool.

use imgui::Ui;

use super::room::Room;
use super::theme::SAND;
use super::widgets::{aside, grid, heading, highlight, swatch, tight_button, tip, title};
use crate::window::dialogs::Picker;
use crate::window::editor::Editor;
use crate::window::favourites::{self, KEYS};
use crate::window::tool_controller::ToolController;
use crate::window::tools::{TOOLS, palette};

/// The rest are in the picker.
const MOST_SWATCHES: usize = 15;

pub fn show(ui: &Ui, editor: &mut Editor, controller: &mut ToolController, room: Room) {
    room.column(ui, "toolbox").build(|| {
        let materials = editor.session.sandbox().materials().clone();
        let uses_material = editor.kit.tool().paints;
        let mut shown = favourites::of(&materials, &editor.preferences.favourites);
        let others =
            palette(&materials).into_iter().filter(|it| shown.iter().all(|had| had.id != it.id));
        shown.extend(Vec::from_iter(others));
        // The one in hand takes the last place, if it has none.
        if let Some(at) = shown.iter().position(|it| it.id == editor.kit.material) {
            shown.swap(at, at.min(MOST_SWATCHES - 1));
        }
        let slots = shown.into_iter().take(MOST_SWATCHES).map(Some).chain([None]);
        grid(ui, 2, slots.enumerate(), |(place, material), width| {
            let Some(material) = material else {
                if tight_button(ui, "Find...", width) {
                    Picker::ask(editor);
                }
                return tip(ui, "Every material, and what it reacts with", Some("/"));
            };
            let is_chosen = uses_material && material.id == editor.kit.material;
            if swatch(ui, &materials, material, width, is_chosen) {
                editor.take_material(material.id);
            }
            tip(ui, &material.description, KEYS.get(place).copied());
        });

        heading(ui, "Tools");
        grid(ui, 3, TOOLS.iter().enumerate(), |(at, tool), width| {
            let colors = highlight(ui, at == editor.kit.tool_index());
            if tight_button(ui, tool.name, width) {
                editor.kit.take_tool(at);
            }
            drop(colors);
            tip(ui, tool.hint, Some(tool.keys[0]));
        });
        ui.spacing();
        ui.separator();
        ui.spacing();
        controller.show_options(ui, editor);
        aside(ui, controller.hint(editor));
        if let Some(material) = materials.get(editor.kit.material).filter(|_| uses_material) {
            ui.separator();
            ui.text_colored(SAND, title(material));
            aside(ui, &material.description);
        }
    });
}
