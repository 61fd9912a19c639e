//! The bar that shows the world's past, and goes to any tick of it.

use imgui::{StyleColor, Ui};

use super::theme::{BRIGHT_SAND, SAND};
use super::widgets::{em, tip};
use crate::TICKS_PER_SEC;
use crate::window::dialogs::FileDialog;
use crate::window::editor::Editor;
use crate::window::rewind;

/// The bar and its buttons, in a row of this width.
pub fn show(ui: &Ui, editor: &mut Editor, width: f32) {
    let _padding = ui.push_style_var(imgui::StyleVar::FramePadding([em(ui, 0.35), em(ui, 0.2)]));
    let spacing = ui.clone_style().item_spacing[0];
    let beside = ["[", "]", "Record"].map(|it| ui.calc_text_size(it)[0] + em(ui, 0.7) + spacing);
    bar(ui, editor, width - beside.iter().sum::<f32>());
    let button = |label, hint, key| {
        ui.same_line();
        let is_clicked = ui.button(label);
        tip(ui, hint, Some(key));
        is_clicked
    };
    if button("[", "Start the range here", "Ctrl+[") {
        rewind::mark_start(editor);
    }
    if button("]", "End the range here", "Ctrl+]") {
        rewind::mark_end(editor);
    }
    let hint = "Record the lit range, from where you look now. Choose a low speed for slow motion";
    if button("Record", hint, "Ctrl+R") {
        FileDialog::to_record_range(editor);
    }
}

fn bar(ui: &Ui, editor: &mut Editor, width: f32) {
    ui.invisible_button("timeline", [width.max(1.0), ui.frame_height()]);
    let ([left, top], [right, bottom]) = (ui.item_rect_min(), ui.item_rect_max());
    let (first, last) = editor.session.timeline().ticks().into_inner();
    let length = (last - first).max(1) as f64;
    if ui.is_item_active() || ui.is_item_deactivated() {
        let share = ((ui.io().mouse_pos[0] - left) / (right - left)).clamp(0.0, 1.0);
        let tick = first + (f64::from(share) * length).round() as u64;
        editor.attempt(|editor| rewind::go_to(editor, tick));
    } else {
        tip(ui, "Drag to go back in time, and play on from there", None);
    }

    let (timeline, list) = (editor.session.timeline(), ui.get_window_draw_list());
    let x_of = |tick: u64| left + ((tick - first) as f64 / length) as f32 * (right - left);
    let fill = |[from, to]: [f32; 2], top: f32, color: [f32; 4]| {
        list.add_rect([from, top], [to, bottom], color).filled(true).build();
    };
    fill([left, right], top, ui.style_color(StyleColor::FrameBg));
    let (from, to) = rewind::range(editor).into_inner();
    fill([x_of(from), x_of(to)], top, [SAND[0], SAND[1], SAND[2], 0.22]);
    let mut edits = Vec::from_iter(timeline.edit_ticks().map(|tick| x_of(tick).floor()));
    edits.dedup();
    edits.into_iter().for_each(|x| fill([x, x + 1.0], bottom - em(ui, 0.25), SAND));

    let secs = |tick: u64| tick as f64 / f64::from(TICKS_PER_SEC);
    let now = timeline.now().tick;
    let text = match timeline.goal() {
        Some(goal) => format!("{:.2} s, going to {:.2}", secs(now), secs(goal.tick)),
        None if now < last => format!("{:.2} of {:.2} s", secs(now), secs(last)),
        None => format!("{:.2} s", secs(now)),
    };
    // The time keeps to the half that the handle is not in.
    let (handle, [text_width, text_height]) = (x_of(now), ui.calc_text_size(&text));
    let is_left = handle < (left + right) / 2.0;
    let x = if is_left { right - text_width - em(ui, 0.4) } else { left + em(ui, 0.4) };
    list.add_text([x, (top + bottom - text_height) / 2.0], ui.style_color(StyleColor::Text), text);
    fill([handle - em(ui, 0.12), handle + em(ui, 0.12)], top, BRIGHT_SAND);
}
