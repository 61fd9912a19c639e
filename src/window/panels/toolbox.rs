//! The panel on the left: materials, tools, and the options of the selected tool.

use imgui::{ImColor32, StyleColor, Ui};
use zandbak_compute::materials::Material;

use super::SIDE_WIDTH;
use super::theme::SAND;
use super::widgets::{aside, em, grid, heading, highlight, side_panel, tight_button, tip, title};
use crate::Materials;
use crate::window::editor::Editor;
use crate::window::tool_controller::ToolController;
use crate::window::tools::{AIR, TOOLS, palette};

pub fn show(ui: &Ui, editor: &mut Editor, controller: &mut ToolController) {
    side_panel(ui, "toolbox", 0.0, SIDE_WIDTH).build(|| {
        let materials = editor.session.sandbox().materials().clone();
        let uses_material = editor.kit.tool().paints;
        grid(ui, 2, palette(&materials).into_iter().zip(1..), |(material, place), width| {
            let is_chosen = uses_material && material.id == editor.kit.material;
            if swatch(ui, &materials, material, width, is_chosen) {
                editor.kit.take_material(material.id);
            }
            tip(
                ui,
                &material.description,
                (place <= 10).then(|| (place % 10).to_string()).as_deref(),
            );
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

/// A button with a patch of the material's shades.
fn swatch(
    ui: &Ui,
    materials: &Materials,
    material: &Material,
    width: f32,
    is_chosen: bool,
) -> bool {
    let _colors = highlight(ui, is_chosen);
    let is_clicked = ui.button_with_size("##swatch", [width, 0.0]);
    let ([left, top], [right, bottom]) = (ui.item_rect_min(), ui.item_rect_max());
    let (inset, list) = (em(ui, 0.2), ui.get_window_draw_list());
    let half = ((bottom - top) / 2.0 - inset).floor();
    let (corner, far) =
        ([left + inset, top + inset], [left + inset + 2.0 * half, top + inset + 2.0 * half]);
    if let Some(form) = materials.base(material.id).filter(|form| form.id != AIR) {
        for (quarter, [x, y]) in
            [[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]].into_iter().enumerate()
        {
            let [r, g, b] =
                materials.color(form.codes.start + (quarter * (form.codes.len() - 1) / 3) as u16);
            let [x, y] = [corner[0] + x * half, corner[1] + y * half];
            list.add_rect([x, y], [x + half, y + half], ImColor32::from_rgb(r, g, b))
                .filled(true)
                .build();
        }
    }
    let edge = if material.id == AIR {
        ui.style_color(StyleColor::TextDisabled)
    } else {
        [0.0, 0.0, 0.0, 0.5]
    };
    list.add_rect(corner, far, edge).build();
    list.with_clip_rect_intersect([left, top], [right, bottom], || {
        let at = [far[0] + em(ui, 0.35), top + ui.clone_style().frame_padding[1]];
        list.add_text(at, ui.style_color(StyleColor::Text), title(material));
    });
    is_clicked
}
