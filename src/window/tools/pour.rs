//! Pours the material from above the spot that is pointed at.

use anyhow::Result;
use glam::IVec3;
use imgui::Ui;

use super::{Entry, Gesture, Tool, Tracking, options};
use crate::window::aim::Aim;
use crate::window::studio::Studio;
use crate::{Action, Edit, Marker, Shape};

pub const TOOL: Entry = Entry {
    name: "Pour",
    keys: &["G"],
    hint: "Hold the button to pour from above",
    paints: true,
    works_in_air: true,
    tracking: Tracking::Frozen,
    make: || Box::new(Pour),
};

/// The share of the spout that is filled on each tick.
const DENSITY: f64 = 0.15;

struct Pour;

/// High enough for a pile to grow under it. What does not fall comes out at the surface.
pub fn spout(studio: &Studio, aim: &Aim) -> IVec3 {
    let (cell, radius) = (studio.kit.centre(aim), studio.kit.radius as i32);
    let headroom = (studio.session.sandbox().size().y as i32 - 1 - radius - cell.y).max(0);
    let is_raised = studio.kit.phase().falls() && aim.is_on_surface();
    cell + IVec3::Y * i32::from(is_raised) * (14 + 4 * radius).min(headroom)
}

/// The spout, and a plumb line to where it is aimed.
pub fn spout_markers(studio: &Studio, aim: &Aim) -> Vec<Marker> {
    let (spout, ground, radius) = (spout(studio, aim), aim.open_cell(), studio.kit.radius);
    let height = f64::from(spout.y - ground.y) - f64::from(radius);
    let disc = |radius, height| Shape::Cone {
        base: ground.as_dvec3(),
        height,
        radius,
        top_radius: radius,
    };
    // A stream shows the way by itself.
    let is_pouring = studio.session.is_mid_step() && studio.pace.is_running();
    let below =
        (height > 0.0 && !is_pouring).then(|| [disc(0.0, height), disc(radius.into(), 1.0)]);
    let shapes = below.into_iter().flatten().chain([studio.kit.ball_at(spout)]);
    shapes.map(|shape| studio.kit.marker(shape)).collect()
}

fn pour(studio: &mut Studio, from: &Aim, to: &Aim) -> Result<()> {
    let (kit, start) = (&studio.kit, spout(studio, from));
    let is_stream = kit.phase().falls() && kit.radius > 1 && studio.pace.is_running();
    let edit = Edit {
        shape: kit.ball_at(start),
        density: if is_stream { DENSITY } else { 1.0 },
        ..kit.stroke(start, spout(studio, to), to)
    };
    studio.session.act(Action::Paint(edit))
}

impl Tool for Pour {
    fn press(&mut self, studio: &mut Studio, gesture: &Gesture) -> Result<()> {
        if !studio.pace.is_running() && studio.kit.phase().falls() {
            studio.notices.tell("Time is paused: press P, or Play, and it falls");
        }
        self.drag(studio, gesture)
    }

    fn drag(&mut self, studio: &mut Studio, gesture: &Gesture) -> Result<()> {
        pour(studio, &gesture.previous, &gesture.now)
    }

    fn hold(&mut self, studio: &mut Studio, gesture: &Gesture) -> Result<()> {
        pour(studio, &gesture.now, &gesture.now)
    }

    fn cursor(&self, studio: &Studio, gesture: &Gesture) -> Vec<Marker> {
        spout_markers(studio, &gesture.now)
    }

    fn options(&mut self, ui: &Ui, studio: &mut Studio) {
        options::size(ui, studio);
    }
}
