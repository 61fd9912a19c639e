//! The tools. A new one is a file here and a line in [`TOOLS`].

mod beest;
mod blast;
mod block;
mod brush;
mod copy;
mod erase;
mod heat;
mod kit;
mod line;
pub mod options;
mod pick;
mod pour;
mod preview;
mod replace;
mod source;
pub mod stamp;

use anyhow::Result;
use imgui::Ui;
use zandbak_compute::pick::Ray;

pub use kit::{AIR, Kit, palette, toggle_reach};

use super::aim::Aim;
use super::editor::Editor;
use crate::{Marker, Rod};

/// In the order of the toolbox. The first is selected when the window opens.
pub const TOOLS: &[Entry] = &[
    pour::TOOL,
    brush::TOOL,
    erase::TOOL,
    line::TOOL,
    block::TOOL,
    replace::TOOL,
    heat::HEAT,
    heat::COOL,
    source::TOOL,
    beest::TOOL,
    pick::TOOL,
    copy::TOOL,
    stamp::TOOL,
    blast::TOOL,
];

/// The colours of cursors that add, that take away, and that do neither.
const ADDING: [u8; 3] = [130, 225, 255];
const REMOVING: [u8; 3] = [255, 90, 70];
pub const NEUTRAL: [u8; 3] = [255, 255, 255];

pub struct Entry {
    pub name: &'static str,
    pub keys: &'static [&'static str],
    /// How to use it, in a line.
    pub hint: &'static str,
    /// Whether it uses the chosen material.
    pub paints: bool,
    /// Whether it can be lifted off surfaces, to work at a set distance from the eye.
    pub works_in_air: bool,
    pub tracking: Tracking,
    pub make: fn() -> Box<dyn Tool>,
}

/// What a drag follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Tracking {
    /// The surfaces as they were when it began, for a tool that changes them as it goes.
    Frozen,
    /// The surfaces as they are, for a tool that acts when it ends.
    Live,
    /// The distance at which it began.
    Free,
}

/// Where a drag began, where it last was, and where it is. Without a drag, all three are the same.
#[derive(Clone, Copy)]
pub struct Gesture {
    pub start: Aim,
    pub previous: Aim,
    pub now: Aim,
}

/// Whatever a tool does from its press to its release is undone as one step.
pub trait Tool {
    /// What a ray is aimed at, given where it meets the cells.
    fn aim(&self, _: &Editor, _: Ray, on_cells: Option<Aim>) -> Option<Aim> {
        on_cells
    }

    fn press(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        self.drag(editor, gesture)
    }

    fn drag(&mut self, _: &mut Editor, _: &Gesture) -> Result<()> {
        Ok(())
    }

    /// Before each tick, while the button is down.
    fn hold(&mut self, _: &mut Editor, _: &Gesture) -> Result<()> {
        Ok(())
    }

    fn release(&mut self, _: &mut Editor, _: &Gesture) -> Result<()> {
        Ok(())
    }

    /// What it would do.
    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker>;

    /// What it would place, where an outline does not say enough.
    fn preview(&self, _: &Editor, _: &Gesture) -> Vec<Rod> {
        Vec::new()
    }

    /// In place of its entry's, if that depends on its options.
    fn hint(&self) -> Option<&'static str> {
        None
    }

    /// What it shows wherever the pointer is.
    fn overlay(&self, _: &Editor) -> Vec<Marker> {
        Vec::new()
    }

    /// Its part of the toolbox.
    fn options(&mut self, ui: &Ui, editor: &mut Editor) {
        options::tip(ui, editor);
        options::size(ui, editor);
    }
}
