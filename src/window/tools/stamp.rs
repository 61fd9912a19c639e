//! Puts down what was copied, or a model from a file.

use std::sync::Arc;

use anyhow::Result;
use glam::IVec3;
use imgui::Ui;

use super::{Entry, Gesture, NEUTRAL, Tool, Tracking, choose, kit};
use crate::window::aim::Aim;
use crate::window::dialogs::Browser;
use crate::window::panels::widgets::buttons;
use crate::window::studio::Studio;
use crate::{Action, Cells, Marker, Over, Shape};

pub const TOOL: Entry = Entry {
    name: "Stamp",
    keys: &["V", "Ctrl+V"],
    hint: "Click to put down a copy or a model. T turns it",
    paints: false,
    tracking: Tracking::Live,
    make: || Box::new(Stamp),
};

struct Stamp;

/// Makes `cells` the stamp, and takes up this tool.
pub fn take_up(studio: &mut Studio, cells: Cells) {
    let materials = studio.session.sandbox().materials();
    let (size, empty) = (cells.size(), materials.empty());
    if cells.codes().iter().all(|&code| code == empty) {
        return studio.notices.tell("There is nothing in that but air");
    }
    studio.kit.fit(materials);
    studio.kit.stamp = Some(Arc::new(cells));
    studio
        .notices
        .tell(format!("Click to stamp these {}x{}x{} cells. T turns them", size.x, size.y, size.z));
    choose(studio, &TOOL);
}

/// The stamp stands on what is pointed at.
fn low_corner(cells: &Cells, aim: &Aim) -> IVec3 {
    aim.open_cell() - cells.size().as_ivec3().with_y(0) / 2
}

impl Tool for Stamp {
    fn release(&mut self, studio: &mut Studio, gesture: &Gesture) -> Result<()> {
        let Some(cells) = studio.kit.stamp.clone() else {
            studio.notices.tell("First copy a box, or load a model");
            return Ok(());
        };
        let at = low_corner(&cells, &gesture.now);
        studio.session.act(Action::Stamp { cells, at, over: Over::Anything })
    }

    fn cursor(&self, studio: &Studio, gesture: &Gesture) -> Vec<Marker> {
        let outline = |cells: &Arc<Cells>| {
            let min = low_corner(cells, &gesture.now);
            Marker { shape: Shape::Box { min, max: min + cells.size().as_ivec3() }, color: NEUTRAL }
        };
        studio.kit.stamp.iter().map(outline).collect()
    }

    fn options(&mut self, ui: &Ui, studio: &mut Studio) {
        match buttons(ui, &["Turn", "Tip over", "Load..."]) {
            Some(0) => studio.kit.turn_stamp(1),
            Some(1) => studio.kit.turn_stamp(0),
            Some(_) => Browser::to_import(studio),
            None => {}
        }
        kit::reach_option(ui, studio);
    }
}
