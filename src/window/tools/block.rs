//! Builds a box, or its four walls, on a footprint that is dragged out.

use anyhow::Result;
use glam::IVec3;
use imgui::Ui;

use super::{AIR, Entry, Gesture, Tool, Tracking, options};
use crate::window::editor::Editor;
use crate::window::panels::widgets::choice;
use crate::{Action, Edit, Marker, Shape};

pub const TOOL: Entry = Entry {
    name: "Box",
    keys: &["K"],
    hint: "Drag from corner to corner. With air, it digs a pit",
    paints: true,
    works_in_air: true,
    tracking: Tracking::Live,
    make: || Box::new(Block { height: 16, has_walls_only: false }),
};

const WALL_THICKNESS: i32 = 4;

struct Block {
    height: i32,
    has_walls_only: bool,
}

/// The box between a gesture's ends, and `height` layers up from there, or down if it is negative.
/// On a slice, the height goes into the side that is shown.
pub fn dragged_box(editor: &Editor, gesture: &Gesture, height: i32) -> [IVec3; 2] {
    let ends = [gesture.start, gesture.now];
    let [a, b] = ends.map(|aim| if height > 0 { aim.open_cell() } else { aim.cell });
    let mut grown = IVec3::ZERO;
    match editor.slice.filter(|_| gesture.start.slice_axis.is_some()) {
        Some(slice) => {
            grown[slice.axis] = (height.abs() - 1) * if slice.hides_low { 1 } else { -1 }
        }
        None => grown.y = height - height.signum(),
    }
    [a.min(b) + grown.min(IVec3::ZERO), a.max(b) + 1 + grown.max(IVec3::ZERO)]
}

impl Block {
    fn shapes(&self, editor: &Editor, gesture: &Gesture) -> Vec<Shape> {
        let height = if editor.kit.material == AIR { -self.height } else { self.height };
        let [min, max] = dragged_box(editor, gesture, height);
        let (near, far) = ((min + WALL_THICKNESS).min(max), (max - WALL_THICKNESS).max(min));
        let walls = [
            [min, max.with_x(near.x)],
            [min.with_x(far.x), max],
            [min, max.with_z(near.z)],
            [min.with_z(far.z), max],
        ];
        let boxes = if self.has_walls_only { &walls[..] } else { &[[min, max]] };
        boxes.iter().map(|&[min, max]| Shape::Box { min, max }).collect()
    }
}

impl Tool for Block {
    fn release(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        let (material, over) = (editor.kit.material, editor.kit.over(&gesture.start));
        self.shapes(editor, gesture).into_iter().try_for_each(|shape| {
            editor.session.act(Action::Paint(Edit { over, ..Edit::fill(shape, material) }))
        })
    }

    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker> {
        self.shapes(editor, gesture).into_iter().map(|shape| editor.kit.marker(shape)).collect()
    }

    fn options(&mut self, ui: &Ui, _: &mut Editor) {
        choice(ui, "fill", &[("Solid", false), ("Walls", true)], &mut self.has_walls_only);
        options::height(ui, &mut self.height);
    }
}
