//! Draws a straight line between two points, through the air if need be.

use anyhow::Result;

use super::{Entry, Gesture, Tool, Tracking};
use crate::window::editor::Editor;
use crate::{Action, Marker};

pub const TOOL: Entry = Entry {
    name: "Line",
    keys: &["L"],
    hint: "Drag from one end to the other: beams, bridges, ditches",
    paints: true,
    works_in_air: true,
    tracking: Tracking::Live,
    make: || Box::new(Line),
};

/// The cursor shows the tip in at most this many more places.
const MOST_BEADS: i32 = 24;

struct Line;

impl Tool for Line {
    fn release(&mut self, editor: &mut Editor, Gesture { start, now, .. }: &Gesture) -> Result<()> {
        let kit = &editor.kit;
        editor.session.act(Action::Paint(kit.stroke(kit.centre(start), kit.centre(now), start)))
    }

    fn cursor(&self, editor: &Editor, Gesture { start, now, .. }: &Gesture) -> Vec<Marker> {
        let kit = &editor.kit;
        let (from, along) = (kit.centre(start), kit.centre(now) - kit.centre(start));
        let beads = (along.abs().max_element() / (2 * kit.radius as i32 + 1)).min(MOST_BEADS);
        let places = (0..=beads).map(|bead| from + along * (beads - bead) / beads.max(1));
        places.map(|cell| kit.marker(kit.shape_at(cell))).collect()
    }
}
