//! Moving along the timeline, and marking a range of it.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::editor::Editor;

/// The ticks at which the user has started and ended the range.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    start: Option<u64>,
    end: Option<u64>,
}

/// Pauses, and goes to a tick.
pub fn go_to(editor: &mut Editor, tick: u64) -> Result<()> {
    if editor.pace.is_running() {
        editor.pace.set_running(false);
    }
    editor.session.seek(tick)
}

pub fn go_back(editor: &mut Editor, ticks: u64) -> Result<()> {
    go_to(editor, chosen_tick(editor).saturating_sub(ticks))
}

/// A mark that is set again where it stands is taken away.
pub fn mark_start(editor: &mut Editor) {
    let (tick, Marks { start, end }) = (chosen_tick(editor), editor.marks);
    let start = (start != Some(tick)).then_some(tick);
    editor.marks = Marks { start, end: end.filter(|&end| end > tick) };
}

pub fn mark_end(editor: &mut Editor) {
    let (tick, Marks { start, end }) = (chosen_tick(editor), editor.marks);
    let end = (end != Some(tick)).then_some(tick);
    editor.marks = Marks { start: start.filter(|&start| start < tick), end };
}

/// The ticks that are recorded or saved as a test. With no mark for its start, it starts where the
/// user has rewound to, if that is before its end, or else where the world began.
pub fn range(editor: &Editor) -> RangeInclusive<u64> {
    let (ticks, Marks { start, end }) = (editor.session.timeline().ticks(), editor.marks);
    let end = end.filter(|end| ticks.contains(end)).unwrap_or(*ticks.end());
    let mut starts = start.into_iter().chain([chosen_tick(editor)]);
    starts.find(|start| (*ticks.start()..end).contains(start)).unwrap_or(*ticks.start())..=end
}

fn chosen_tick(editor: &Editor) -> u64 {
    let timeline = editor.session.timeline();
    timeline.goal().unwrap_or(timeline.now()).tick
}
