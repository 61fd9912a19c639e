//! Choosing a built-in world from its picture.

use anyhow::Result;
use imgui::{StyleVar, Ui};

use super::Answer::Cancel;
use super::{Dialog, answer};
use crate::formats::scene::BuiltIn;
use crate::window::editor::Editor;
use crate::window::files::{self, Intent};
use crate::window::panels::theme::SAND;
use crate::window::panels::widgets::{em, tip};

const COLUMNS: usize = 6;

pub struct Worlds;

impl Worlds {
    pub fn ask(editor: &mut Editor) {
        editor.dialog = Some(Box::new(Self));
    }
}

impl Dialog for Worlds {
    fn title(&self) -> &'static str {
        "Worlds"
    }

    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool> {
        let width = (ui.io().display_size[0] / COLUMNS as f32 - em(ui, 1.5)).min(em(ui, 15.0));
        let mut chosen = None;
        for (at, (world, &picture)) in BuiltIn::ALL.iter().zip(&editor.world_pictures).enumerate() {
            if at % COLUMNS > 0 {
                ui.same_line();
            }
            ui.group(|| {
                let _frame = ui.push_style_var(StyleVar::FramePadding([em(ui, 0.15); 2]));
                if ui.image_button(world.name, picture, [width, width * 9.0 / 16.0]) {
                    chosen = Some(world.name);
                }
                tip(ui, world.summary(), None);
                ui.text_colored(SAND, world.name);
            });
        }
        chosen.inspect(|name| files::request(editor, Intent::Open(name.into())));
        Ok(answer(ui, &[("Cancel", Cancel)]) == Some(Cancel) || chosen.is_some())
    }
}
