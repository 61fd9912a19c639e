//! The offer of an autosave that outlived its window.

use anyhow::Result;
use imgui::Ui;
use indicatif::HumanDuration;

use super::Answer::{Cancel, No, Yes};
use super::{Dialog, answer};
use crate::window::editor::Editor;
use crate::window::files::Orphan;

pub struct Recovery(pub Option<Orphan>);

impl Dialog for Recovery {
    fn title(&self) -> &'static str {
        "Recover your work?"
    }

    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool> {
        let Some(orphan) = self.0.take() else { return Ok(true) };
        let age = HumanDuration(orphan.written.elapsed().unwrap_or_default());
        ui.text(format!("Zandbak ended with unsaved changes to {}.", orphan.name));
        ui.text(format!("They were autosaved {age} ago."));
        match answer(ui, &[("Recover", Yes), ("Discard", No), ("Later", Cancel)]) {
            Some(Yes) => orphan.recover(editor),
            Some(No) => orphan.discard()?,
            Some(Cancel) => {}
            None => self.0 = Some(orphan),
        }
        Ok(self.0.is_none())
    }
}
