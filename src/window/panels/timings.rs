//! A live graph of the time that each pass takes on the GPU.

use imgui::{Condition, ImColor32, Ui};
use zandbak_compute::gpu::Span;

use super::SIDE_WIDTH;
use super::widgets::{complaint, em, reading};
use crate::window::editor::Editor;
use crate::window::timings::{FRAMES, Timings};

/// For the costliest passes, and last for all the others together.
const COLORS: [u32; 10] = [
    0xf2b854, 0x5fb3f0, 0x7ed07a, 0xef7b6c, 0xb892f0, 0x58d6c9, 0xf08fc8, 0xd6d65c, 0x8f9cf5,
    0x8c8c8c,
];
const OTHERS: usize = COLORS.len() - 1;

pub fn show(ui: &Ui, editor: &mut Editor) {
    let (Editor { timings, probes, session, .. }, mut is_open) = (editor, true);
    if !timings.is_shown {
        return;
    }
    let window =
        ui.window("Pass times").opened(&mut is_open).collapsible(false).focus_on_appearing(false);
    let window = window.position([em(ui, SIDE_WIDTH + 1.0), em(ui, 5.0)], Condition::FirstUseEver);
    window.size([em(ui, 22.5), em(ui, 28.0)], Condition::FirstUseEver).build(|| {
        reading(ui, "Awake chunks", &probes.awake_chunks.to_string());
        reading(ui, "Remeshed chunks", &timings.work.remeshed_chunks.to_string());
        reading(ui, "Quads drawn", &indicatif::HumanCount(timings.work.quads_drawn).to_string());
        ui.separator();
        match &timings.complaint {
            Some(text) => complaint(ui, text, ui.content_region_avail()[0]),
            None => {
                graph(ui, timings);
                table(ui, timings);
            }
        }
    });
    if !is_open {
        timings.toggle(session.gpu());
    }
}

fn graph(ui: &Ui, timings: &Timings) {
    let named = &timings.summary[..timings.summary.len().min(OTHERS)];
    let stack = |spans: &Vec<Span>| {
        let mut millis = [0.0; COLORS.len()];
        for span in spans {
            let at = named.iter().position(|pass| pass.name == span.label);
            millis[at.unwrap_or(OTHERS)] += span.duration_secs as f32 * 1e3;
        }
        millis
    };
    let stacks: Vec<_> = timings.frames.iter().map(stack).collect();
    let tallest = stacks.iter().map(|stack| stack.iter().sum()).fold(0.01, f32::max);
    let latest: f32 = stacks.last().into_iter().flatten().sum();
    reading(ui, &format!("{latest:.2} ms a frame"), &format!("top: {tallest:.2} ms"));

    let ([left, top], size) = (ui.cursor_screen_pos(), [ui.content_region_avail()[0], em(ui, 6.0)]);
    let (list, bar) = (ui.get_window_draw_list(), size[0] / FRAMES as f32);
    list.add_rect([left, top], [left + size[0], top + size[1]], [0.0, 0.0, 0.0, 0.35])
        .filled(true)
        .build();
    for (stack, place) in stacks.iter().zip(FRAMES - stacks.len()..) {
        let (x, mut y) = (left + bar * place as f32, top + size[1]);
        for (millis, color) in stack.iter().zip(COLORS) {
            let above = y - millis / tallest * size[1];
            list.add_rect([x, above], [x + bar, y], rgb(color)).filled(true).build();
            y = above;
        }
    }
    ui.dummy(size);
}

fn table(ui: &Ui, timings: &Timings) {
    let (columns, left) = ([15.0, 20.0], ui.cursor_pos()[0]);
    let row = |color: [f32; 4], name: &str, cells: [String; 2]| {
        ui.text_colored(color, name);
        for (cell, column) in cells.iter().zip(columns) {
            ui.same_line_with_pos(left + em(ui, column) - ui.calc_text_size(cell)[0]);
            ui.text(cell);
        }
    };
    row([1.0; 4], "Pass", ["median ms", "99% ms"].map(String::from));
    for (at, pass) in timings.summary.iter().enumerate() {
        let color = rgb(COLORS[at.min(OTHERS)]).to_rgba_f32s();
        row(color, &pass.name, [pass.median_ms, pass.p99_ms].map(|ms| format!("{ms:.3}")));
    }
}

fn rgb(color: u32) -> ImColor32 {
    let [_, r, g, b] = color.to_be_bytes();
    ImColor32::from_rgb(r, g, b)
}
