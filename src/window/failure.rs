//! The window of a GPU that cannot run any world. It says why, since there may be no terminal to.

use anyhow::Result;
use winit::event::WindowEvent;

use super::gui::Gui;
use super::panels::Room;
use super::panels::widgets::{complaint, em};
use super::screen::Screen;
use crate::Gpu;

pub struct Failure {
    pub error: anyhow::Error,
    gui: Gui,
    screen: Screen,
    is_stale: bool,
    is_closing: bool,
}

impl Failure {
    pub fn show(screen: Screen, gpu: &Gpu, error: anyhow::Error) -> Self {
        screen.window.set_title("Cannot start - Zandbak");
        screen.window.set_visible(true);
        Self { error, gui: Gui::new(gpu, &screen), screen, is_stale: true, is_closing: false }
    }

    pub fn hear(&mut self, event: &WindowEvent) {
        self.is_closing |= *event == WindowEvent::CloseRequested;
        self.is_stale |= self.screen.hear(event);
        self.gui.hear(&self.screen, event);
        self.lay_out();
    }

    /// Draws it if need be, and says whether it is to stay open.
    pub fn turn(&mut self) -> Result<bool> {
        if self.is_closing || !self.is_stale || !self.screen.takes_a_frame() {
            return Ok(!self.is_closing);
        }
        if let Some(frame) = self.screen.acquire()? {
            // imgui sizes a panel in one pass, and places it in the next.
            (0..2).for_each(|_| self.lay_out());
            self.gui.draw(&frame.texture)?;
            self.screen.present(frame);
            self.is_stale = false;
        }
        Ok(true)
    }

    fn lay_out(&mut self) {
        self.gui.lay_out(&self.screen, 1.0, |ui| {
            Room::below_the_menu(ui).panel(ui, "failure", [0.5, 0.4]).build(|| {
                ui.text("Zandbak cannot run on this GPU. `zandbak check` makes a bug report.");
                complaint(ui, &format!("{:#}", self.error), em(ui, 40.0));
                self.is_closing |= ui.button("Quit") || ui.is_key_pressed(imgui::Key::Escape);
            });
        });
    }
}
