//! Pours the material from above the spot that is pointed at.

use anyhow::Result;
use glam::IVec3;
use imgui::Ui;

use super::{Entry, Gesture, Tool, Tracking, options};
use crate::window::aim::Aim;
use crate::window::editor::Editor;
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
pub fn spout(editor: &Editor, aim: &Aim) -> IVec3 {
    let (cell, radius) = (editor.kit.centre(aim), editor.kit.radius as i32);
    let headroom = (editor.session.sandbox().size().y as i32 - 1 - radius - cell.y).max(0);
    let is_raised = editor.kit.phase().falls() && aim.is_on_surface();
    cell + IVec3::Y * i32::from(is_raised) * (14 + 4 * radius).min(headroom)
}

/// The spout, and a plumb line to where it is aimed.
pub fn spout_markers(editor: &Editor, aim: &Aim) -> Vec<Marker> {
    let (spout, ground, radius) = (spout(editor, aim), aim.open_cell(), editor.kit.radius);
    let height = f64::from(spout.y - ground.y) - f64::from(radius);
    let disc = |radius, height| Shape::Cone {
        base: ground.as_dvec3(),
        height,
        radius,
        top_radius: radius,
    };
    // A stream shows the way by itself.
    let is_pouring = editor.session.is_mid_step() && editor.pace.is_running();
    let below =
        (height > 0.0 && !is_pouring).then(|| [disc(0.0, height), disc(radius.into(), 1.0)]);
    let shapes = below.into_iter().flatten().chain([editor.kit.ball_at(spout)]);
    shapes.map(|shape| editor.kit.marker(shape)).collect()
}

fn pour(editor: &mut Editor, from: &Aim, to: &Aim) -> Result<()> {
    let (kit, start) = (&editor.kit, spout(editor, from));
    let is_stream = kit.phase().falls() && kit.radius > 1 && editor.pace.is_running();
    let edit = Edit {
        shape: kit.ball_at(start),
        density: if is_stream { DENSITY } else { 1.0 },
        ..kit.stroke(start, spout(editor, to), to)
    };
    editor.session.act(Action::Paint(edit))
}

/// A newcomer's first use of a tool that needs time starts it. Later, a pause is only pointed out.
pub fn start_time(editor: &mut Editor, would_move: bool) {
    if editor.pace.is_untouched() {
        editor.pace.set_running(true);
        editor.notices.tell("Time is running. P pauses it");
    } else if !editor.pace.is_running() && would_move {
        editor.notices.tell("Time is paused: press P, or Play, and it moves");
    }
}

impl Tool for Pour {
    fn press(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        start_time(editor, editor.kit.phase().falls());
        self.drag(editor, gesture)
    }

    fn drag(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        pour(editor, &gesture.previous, &gesture.now)
    }

    fn hold(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        pour(editor, &gesture.now, &gesture.now)
    }

    fn cursor(&self, editor: &Editor, gesture: &Gesture) -> Vec<Marker> {
        spout_markers(editor, &gesture.now)
    }

    fn options(&mut self, ui: &Ui, editor: &mut Editor) {
        options::size(ui, editor);
    }
}
