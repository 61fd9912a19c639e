//! The controls that panels, tools and dialogs are made of.

use std::ops::RangeInclusive;

use imgui::internal::DataTypeKind;
use imgui::{
    ColorStackToken, ImColor32, Key, MouseButton, SliderFlags, StyleColor, Ui, WindowHoveredFlags,
};
use zandbak_compute::materials::Material;

use super::theme::{ALARM, BRIGHT_SAND, INK, SAND};
use crate::Materials;
use crate::window::tools::AIR;

/// In ems: the room for a control's label.
const LABEL_WIDTH: f32 = 4.2;

/// This many heights of the font, in pixels.
pub fn em(ui: &Ui, count: f32) -> f32 {
    (ui.current_font_size() * count).round()
}

pub fn heading(ui: &Ui, text: &str) {
    ui.spacing();
    ui.text_disabled(text.to_uppercase());
}

/// A material's name, as people write it.
pub fn title(material: &Material) -> String {
    let mut letters = material.name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Text that wraps, and recedes.
pub fn aside(ui: &Ui, text: &str) {
    let _color = ui.push_style_color(StyleColor::Text, ui.style_color(StyleColor::TextDisabled));
    ui.text_wrapped(text);
}

/// Explains the last control while the pointer is on it.
pub fn tip(ui: &Ui, text: &str, key: Option<&str>) {
    if ui.is_item_hovered() {
        ui.tooltip(|| {
            let _wrap = ui.push_text_wrap_pos_with_pos(em(ui, 20.0));
            ui.text(text);
            key.inspect(|key| ui.text_disabled(format!("Key: {key}")));
        });
    }
}

/// What is wrong, wrapped at `width`.
pub fn complaint(ui: &Ui, text: &str, width: f32) {
    let _wrap = ui.push_text_wrap_pos_with_pos(ui.cursor_pos()[0] + width);
    // The font lacks the lines that naga draws its reports with.
    ui.text_colored(ALARM, text.replace(|letter| ('\u{2500}'..='\u{257f}').contains(&letter), ""));
}

/// A name on the left, and a value on the right.
pub fn reading(ui: &Ui, name: &str, value: &str) {
    ui.text(name);
    ui.same_line_with_pos(ui.content_region_max()[0] - ui.calc_text_size(value)[0]);
    ui.text_disabled(value);
}

/// Gives the buttons that follow the accent's colours, for as long as the result is kept.
pub fn highlight(ui: &Ui, is_on: bool) -> Option<[ColorStackToken<'_>; 4]> {
    use StyleColor::{Button, ButtonActive, ButtonHovered, Text};
    let colors =
        [(Button, SAND), (ButtonHovered, BRIGHT_SAND), (ButtonActive, BRIGHT_SAND), (Text, INK)];
    is_on.then(|| colors.map(|(part, color)| ui.push_style_color(part, color)))
}

/// Lays items out in columns of equal width, which each is given.
pub fn grid<T>(
    ui: &Ui,
    columns: usize,
    items: impl IntoIterator<Item = T>,
    mut show: impl FnMut(T, f32),
) {
    let gaps = ui.clone_style().item_spacing[0] * (columns - 1) as f32;
    let width = ((ui.content_region_avail()[0] - gaps) / columns as f32).floor().max(1.0);
    for (at, item) in items.into_iter().enumerate() {
        if at % columns > 0 {
            ui.same_line();
        }
        let _id = ui.push_id_usize(at);
        show(item, width);
    }
}

/// A button with a patch of the material's shades.
pub fn swatch(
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

/// A row of buttons, and the one that was clicked.
pub fn buttons(ui: &Ui, labels: &[&str]) -> Option<usize> {
    let mut clicked = None;
    grid(ui, labels.len(), labels.iter().enumerate(), |(at, label), width| {
        clicked = clicked.or(tight_button(ui, label, width).then_some(at));
    });
    clicked
}

pub fn tight_button(ui: &Ui, label: &str, width: f32) -> bool {
    let [_, y] = ui.clone_style().frame_padding;
    let _padding = ui.push_style_var(imgui::StyleVar::FramePadding([0.0, y]));
    ui.button_with_size(label, [width, 0.0])
}

/// A row of buttons, of which the one for `value` is lit. It says whether one was clicked.
pub fn choice<T: Copy + PartialEq>(
    ui: &Ui,
    id: &str,
    options: &[(&str, T)],
    value: &mut T,
) -> bool {
    let (_id, mut is_clicked) = (ui.push_id(id), false);
    grid(ui, options.len(), options, |&(label, option), width| {
        let _colors = highlight(ui, option == *value);
        if tight_button(ui, label, width) {
            (*value, is_clicked) = (option, true);
        }
    });
    is_clicked
}

pub fn dropdown<T: Copy + PartialEq>(
    ui: &Ui,
    label: &str,
    options: &[(&str, T)],
    value: &mut T,
) -> bool {
    let chosen = options.iter().find(|(_, option)| option == value).map_or("", |(name, _)| name);
    let Some(_list) = ui.begin_combo(labelled(ui, label), chosen) else { return false };
    close_on_escape(ui);
    let mut is_changed = false;
    for &(name, option) in options {
        if ui.selectable_config(name).selected(option == *value).build() {
            (*value, is_changed) = (option, true);
        }
    }
    is_changed
}

/// A menu of the bar. A click below the bar closes it at once, so that the panels there get that click.
pub fn menu(ui: &Ui, name: &str, items: impl FnOnce()) {
    let is_below_bar = ui.io().mouse_pos[1] >= ui.window_size()[1];
    ui.menu(name, || {
        close_on_escape(ui);
        let is_inside =
            ui.is_window_hovered_with_flags(WindowHoveredFlags::ALLOW_WHEN_BLOCKED_BY_ACTIVE_ITEM);
        if ui.is_mouse_clicked(MouseButton::Left) && is_below_bar && !is_inside {
            // Only with no window in focus does imgui stop shielding the panels in this same pass.
            // SAFETY: `ui` shows that a frame is under way, and a null name means no window.
            unsafe { imgui::sys::igSetWindowFocus_Str(std::ptr::null()) };
        }
        items();
    });
}

fn close_on_escape(ui: &Ui) {
    if ui.is_key_pressed(Key::Escape) {
        ui.close_current_popup();
    }
}

/// A wide range gets finer steps at its low end.
pub fn slider<T>(
    ui: &Ui,
    label: &str,
    range: RangeInclusive<T>,
    format: &str,
    value: &mut T,
) -> bool
where
    T: DataTypeKind + Into<f64>,
{
    let (low, high) = range.into_inner();
    let is_wide = low.into() > 0.0 && high.into() > 50.0 * low.into();
    let mut flags = SliderFlags::ALWAYS_CLAMP;
    flags.set(SliderFlags::LOGARITHMIC, is_wide);
    let slider = ui.slider_config(labelled(ui, label), low, high).display_format(format);
    let is_changed = slider.flags(flags).build(value);

    // A bar under the number stands in for imgui's handle, which would cover it.
    let [low, high, at] =
        [low, high, *value].map(|it| if is_wide { it.into().ln() } else { it.into() });
    let share = ((at - low) / (high - low).max(f64::EPSILON)).clamp(0.0, 1.0) as f32;
    let ([left, _], [right, bottom], thickness) =
        (ui.item_rect_min(), ui.item_rect_max(), em(ui, 0.2));
    let end = left + thickness + share * (right - left - thickness);
    let color = [SAND[0], SAND[1], SAND[2], ui.clone_style().alpha];
    ui.get_window_draw_list()
        .add_rect([left, bottom - thickness], [end, bottom], color)
        .filled(true)
        .build();
    is_changed
}

/// Puts a label before the control that follows, and gives that control's id.
fn labelled(ui: &Ui, label: &str) -> String {
    let left = ui.cursor_pos()[0];
    ui.align_text_to_frame_padding();
    ui.text(label);
    ui.same_line_with_pos(left + em(ui, LABEL_WIDTH));
    ui.set_next_item_width(-f32::MIN_POSITIVE);
    format!("##{label}")
}
