//! Paints the material where the pointer goes.

use anyhow::Result;

use super::{Entry, Gesture, Tool, Tracking};
use crate::window::studio::Studio;
use crate::{Action, Marker, Phase};

pub const TOOL: Entry = Entry {
    name: "Brush",
    keys: &["B"],
    hint: "Drag to paint. Shift keeps the stroke level",
    paints: true,
    works_in_air: true,
    tracking: Tracking::Frozen,
    make: || Box::new(Brush),
};

struct Brush;

impl Tool for Brush {
    fn drag(&mut self, studio: &mut Studio, Gesture { previous, now, .. }: &Gesture) -> Result<()> {
        let kit = &studio.kit;
        studio.session.act(Action::Paint(kit.stroke(kit.centre(previous), kit.centre(now), now)))
    }

    fn hold(&mut self, studio: &mut Studio, gesture: &Gesture) -> Result<()> {
        match studio.kit.phase() {
            Phase::Solid => Ok(()),
            _ => self.drag(studio, &Gesture { previous: gesture.now, ..*gesture }),
        }
    }

    fn cursor(&self, studio: &Studio, gesture: &Gesture) -> Vec<Marker> {
        vec![studio.kit.marker(studio.kit.shape_at(studio.kit.centre(&gesture.now)))]
    }
}
