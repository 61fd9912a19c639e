//! The question before a save replaces what another window or program has written.

use std::path::PathBuf;

use anyhow::Result;
use imgui::Ui;

use super::Answer::{Cancel, No, Yes};
use super::{Dialog, FileDialog, answer};
use crate::window::editor::Editor;
use crate::window::files::{self, Intent};

pub struct Changed {
    pub path: PathBuf,
    /// What was to follow the save.
    pub then: Option<Intent>,
}

impl Dialog for Changed {
    fn title(&self) -> &'static str {
        "The file has changed"
    }

    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool> {
        ui.text(format!("Another window or program has saved {}.", self.path.display()));
        ui.text("Replacing it drops that work.");
        let given = answer(ui, &[("Save as...", Yes), ("Replace", No), ("Cancel", Cancel)]);
        match given {
            Some(Yes) => FileDialog::to_save(editor, self.then.clone()),
            Some(No) => files::save_as(editor, self.path.clone(), self.then.clone())?,
            Some(Cancel) | None => {}
        }
        Ok(given.is_some())
    }
}
