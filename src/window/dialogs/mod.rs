//! Questions that must be answered before anything else is done.

mod changed;
mod desktop;
mod file;
mod new_world;
mod picker;
mod recovery;
mod unsaved;
mod worlds;

use anyhow::Result;
use imgui::{Key, Ui};

pub use changed::Changed;
pub use desktop::install_logger;
pub use file::FileDialog;
pub use new_world::NewWorld;
pub use picker::Picker;
pub use recovery::Recovery;
pub use unsaved::Unsaved;
pub use worlds::Worlds;

use super::editor::Editor;
use super::panels::widgets::{em, highlight};

pub trait Dialog {
    fn title(&self) -> &'static str;

    /// Lays it out, and says whether it is done. An error leaves it open.
    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool>;

    /// Whether another thread has given it something to show.
    fn has_news(&self) -> bool {
        false
    }
}

pub fn show(ui: &Ui, editor: &mut Editor) {
    let Some(mut dialog) = editor.dialog.take() else { return };
    ui.open_popup(dialog.title());
    let popup = ui.modal_popup_config(dialog.title()).always_auto_resize(true).begin_popup();
    if popup.is_some() && editor.attempt(|editor| dialog.show(ui, editor)) == Some(true) {
        ui.close_current_popup();
    } else {
        editor.dialog.get_or_insert(dialog);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    /// Enter gives this.
    Yes,
    No,
    /// Esc gives this.
    Cancel,
}

/// A row of answers, and the one that was given.
fn answer(ui: &Ui, answers: &[(&str, Answer)]) -> Option<Answer> {
    let pressed = |key| ui.is_key_pressed_no_repeat(key) && !ui.is_window_appearing();
    let mut given = (pressed(Key::Enter) || pressed(Key::KeypadEnter)).then_some(Answer::Yes);
    given = given.or(pressed(Key::Escape).then_some(Answer::Cancel));
    ui.spacing();
    for &(label, answer) in answers {
        let _colors = highlight(ui, answer == Answer::Yes);
        given = given.or(ui.button_with_size(label, [em(ui, 6.5), 0.0]).then_some(answer));
        ui.same_line();
    }
    ui.new_line();
    given
}
