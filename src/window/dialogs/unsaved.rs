//! The question before unsaved work is dropped.

use anyhow::Result;
use imgui::Ui;

use super::Answer::{Cancel, No, Yes};
use super::{Dialog, answer};
use crate::window::editor::Editor;
use crate::window::files::{self, Intent};

pub struct Unsaved(pub Intent);

impl Dialog for Unsaved {
    fn title(&self) -> &'static str {
        "Unsaved work"
    }

    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool> {
        let name = editor.session.document().name();
        ui.text(match &self.0 {
            Intent::Quit => format!("Save your changes to {name} before quitting?"),
            Intent::Reload => format!("{name} was edited. Reloading it drops what you have built."),
            Intent::Open(_) | Intent::New(_) => format!("Save your changes to {name} first?"),
        });
        // Once it is saved, the scene is no longer what is open.
        let then = Some(self.0.clone()).filter(|intent| !matches!(intent, Intent::Reload));
        let refusal = if then.is_some() { "Don't save" } else { "Reload" };
        let given = answer(ui, &[("Save", Yes), (refusal, No), ("Cancel", Cancel)]);
        match given {
            Some(Yes) => files::save(editor, then)?,
            Some(No) => files::perform(editor, self.0.clone()),
            Some(Cancel) | None => {}
        }
        Ok(given.is_some())
    }
}
