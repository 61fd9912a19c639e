//! Puts down what was copied, or a model from a file.

use anyhow::Result;
use glam::{IVec3, UVec3};
use imgui::Ui;

use super::kit::Stamp;
use super::{Entry, Gesture, NEUTRAL, TOOLS, Tool, Tracking, options};
use crate::window::aim::Aim;
use crate::window::dialogs::FileDialog;
use crate::window::editor::Editor;
use crate::window::panels::widgets::buttons;
use crate::{Action, Cells, Marker, Over, Rod, Shape};

pub const TOOL: Entry = Entry {
    name: "Stamp",
    keys: &["V", "Ctrl+V"],
    hint: "Click to put down a copy or a model. T turns it",
    paints: false,
    works_in_air: true,
    tracking: Tracking::Live,
    make: || Box::new(Stamper),
};

struct Stamper;

/// How the next mesh that is loaded becomes cells.
#[derive(Clone, Copy)]
pub struct MeshChoices {
    pub height: i32,
    pub is_hollow: bool,
    /// Whether it keeps its colours, or takes the chosen material.
    pub is_colored: bool,
}

impl Default for MeshChoices {
    fn default() -> Self {
        Self { height: 48, is_hollow: false, is_colored: true }
    }
}

/// Makes `cells` the stamp, and takes up this tool.
pub fn take_up(editor: &mut Editor, cells: Cells) {
    let materials = editor.session.sandbox().materials();
    let ([x, y, z], empty) = (cells.size().to_array(), materials.empty());
    if cells.codes().iter().all(|&code| code == empty) {
        return editor.notices.tell("There is nothing in that but air");
    }
    editor.kit.adopt_materials(materials);
    editor.kit.set_stamp(cells);
    editor.notices.tell(format!("Click to stamp these {x}x{y}x{z} cells. T turns them"));
    editor.kit.take_tool(TOOLS.iter().position(|tool| tool.name == TOOL.name).unwrap_or_default());
}

pub fn is_selected(editor: &Editor) -> bool {
    editor.kit.tool().name == TOOL.name
}

/// Turns the stamp a quarter of the way round this axis.
pub fn turn(editor: &mut Editor, axis: usize) {
    if let Some(stamp) = editor.kit.stamp.take() {
        editor.kit.set_stamp(turned(&stamp.cells, axis));
    }
}

fn turned(cells: &Cells, axis: usize) -> Cells {
    let (a, b, size) = ((axis + 1) % 3, (axis + 2) % 3, cells.size());
    let with = |mut place: UVec3, along_a, along_b| {
        (place[a], place[b]) = (along_a, along_b);
        place
    };
    let mut turned = Cells::filled(with(size, size[b], size[a]), 0);
    for (cell, code) in cells.iter() {
        turned.set(with(cell, size[b] - 1 - cell[b], cell[a]), code);
    }
    turned
}

/// The stamp stands on what is pointed at.
fn low_corner(cells: &Cells, aim: &Aim) -> IVec3 {
    aim.open_cell() - cells.size().as_ivec3().with_y(0) / 2
}

impl Tool for Stamper {
    fn release(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        let Some(cells) = editor.kit.stamp.as_ref().map(|stamp| stamp.cells.clone()) else {
            editor.notices.tell("First copy a box, or load a model");
            return Ok(());
        };
        let at = low_corner(&cells, &gesture.now);
        editor.session.act(Action::Stamp { cells, at, over: Over::Anything })
    }

    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker> {
        let outline = |Stamp { cells, .. }: &Stamp| {
            let min = low_corner(cells, &gesture.now);
            Marker { shape: Shape::Box { min, max: min + cells.size().as_ivec3() }, color: NEUTRAL }
        };
        editor.kit.stamp.iter().map(outline).collect()
    }

    fn preview(&self, editor: &Editor, gesture: &Gesture) -> Vec<Rod> {
        let Some(Stamp { cells, preview }) = &editor.kit.stamp else { return Vec::new() };
        let at = low_corner(cells, &gesture.now).as_vec3();
        preview.iter().map(|rod| Rod { from: rod.from + at, to: rod.to + at, ..*rod }).collect()
    }

    fn options(&mut self, ui: &Ui, editor: &mut Editor) {
        match buttons(ui, &["Turn", "Tip over", "Load..."]) {
            Some(0) => turn(editor, 1),
            Some(1) => turn(editor, 0),
            Some(_) => FileDialog::to_import(editor),
            None => {}
        }
        ui.text_disabled("A mesh loads as");
        options::height(ui, &mut editor.kit.mesh.height);
        ui.checkbox("Hollow", &mut editor.kit.mesh.is_hollow);
        ui.checkbox("In its own colours", &mut editor.kit.mesh.is_colored);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_is_a_right_handed_quarter_and_four_change_nothing() {
        let cells = Cells::from_codes(UVec3::new(4, 3, 2), (0..24).collect()).unwrap();
        let about_y = turned(&cells, 1);
        assert_eq!(about_y.size(), UVec3::new(2, 3, 4));
        // The far end of +x comes to lie along -z.
        assert_eq!(about_y.get(UVec3::new(0, 1, 0)), cells.get(UVec3::new(3, 1, 0)));
        for axis in 0..3 {
            assert_eq!((0..4).fold(cells.clone(), |cells, _| turned(&cells, axis)), cells);
        }
    }
}
