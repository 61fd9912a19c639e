//! Places beests, and lifts, pushes, rights and removes them.

use anyhow::Result;
use glam::{DVec3, Vec3Swizzles};
use imgui::Ui;
use zandbak_compute::pick::Ray;

use super::{Entry, Gesture, NEUTRAL, REMOVING, Tool, Tracking};
use crate::beest::{BeestSpec, Finish, Linkage};
use crate::window::aim::Aim;
use crate::window::editor::Editor;
use crate::window::panels::widgets::{choice, dropdown, slider};
use crate::{Action, Marker, Shape};

pub const TOOL: Entry = Entry {
    name: "Beest",
    keys: &["J"],
    hint: "Click the ground for a new beest, or a beest to handle it",
    paints: false,
    works_in_air: false,
    tracking: Tracking::Free,
    make: || Box::<Keeper>::default(),
};

/// In m/s.
const PUSH: f64 = 2.5;
/// Roughly, in cells, of a beest of scale 1.
const RADIUS: f64 = 42.0;
const HEIGHT: f64 = 68.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Handling {
    #[default]
    Lift,
    Push,
    Right,
    Remove,
}

#[derive(Default)]
struct Keeper {
    handling: Handling,
    /// An index into the built-in linkages.
    linkage: usize,
    finish: Finish,
    /// With none, one that suits the world.
    scale: Option<f64>,
    /// The beest that is being lifted, and the way from the grip to its centre.
    lifted: Option<(usize, DVec3)>,
}

fn beest_along(editor: &Editor, ray: Ray) -> Option<(usize, f32)> {
    let herd = &editor.session.sandbox().state().herd;
    let (index, distance) = herd.hit(ray.origin.as_dvec3(), ray.direction.as_dvec3())?;
    Some((index, distance as f32))
}

fn beest_at(editor: &Editor, aim: &Aim) -> Option<usize> {
    let met = beest_along(editor, aim.ray).filter(|(_, distance)| *distance <= aim.distance);
    met.map(|(index, _)| index)
}

impl Keeper {
    fn scale(&self, editor: &Editor) -> f64 {
        let room = editor.session.sandbox().size().as_dvec3()
            / DVec3::new(6.0 * RADIUS, 1.5 * HEIGHT, 4.0 * RADIUS);
        self.scale.unwrap_or(room.min_element().clamp(0.2, 1.0))
    }

    /// It faces downwind, which is the way that it walks.
    fn place(&self, editor: &mut Editor, aim: &Aim) -> Result<()> {
        let sandbox = editor.session.sandbox();
        let wind = sandbox.state().wind.velocity;
        let at = aim.cell.xz().as_dvec2().clamp(glam::DVec2::ZERO, sandbox.size().xz().as_dvec2());
        let spec = BeestSpec {
            linkage: Linkage::built_in_names().nth(self.linkage).unwrap_or_default().into(),
            scale: self.scale(editor),
            heading: (-wind.z).atan2(wind.x).to_degrees().round(),
            finish: self.finish,
            ..BeestSpec::at(at.x, at.y)
        };
        if wind == DVec3::ZERO {
            editor.notices.tell("A beest walks with the wind: raise some under Weather");
        }
        editor.session.act(Action::AddBeest(spec))
    }
}

impl Tool for Keeper {
    fn aim(&self, editor: &Editor, ray: Ray, on_cells: Option<Aim>) -> Option<Aim> {
        let on_beest = beest_along(editor, ray).map(|(_, distance)| Aim::in_air(ray, distance));
        on_beest.into_iter().chain(on_cells).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn press(&mut self, editor: &mut Editor, Gesture { now, .. }: &Gesture) -> Result<()> {
        self.lifted = None;
        let Some(index) = beest_at(editor, now) else { return self.place(editor, now) };
        let away = now.ray.direction.with_y(0.0).normalize_or_zero().as_dvec3();
        if self.handling == Handling::Push && !editor.pace.is_running() {
            editor.notices.tell("Time is paused: press P, or Play, and it moves");
        }
        editor.session.act(match self.handling {
            Handling::Push => Action::PushBeest(index, away * PUSH),
            Handling::Right => Action::RightBeest(index),
            Handling::Remove => Action::RemoveBeest(index),
            Handling::Lift => {
                // A camera that went along would carry the pointer, and so the beest, on for ever.
                editor.camera.stop_following();
                let centre = editor.session.sandbox().beests()[index].position();
                self.lifted = Some((index, centre - now.point().as_dvec3()));
                return Ok(());
            }
        })
    }

    fn drag(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        let Some((index, to_centre)) = self.lifted else { return Ok(()) };
        editor.session.act(Action::LiftBeest(index, gesture.now.point().as_dvec3() + to_centre))
    }

    fn hold(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        self.drag(editor, gesture)
    }

    fn cursor(&self, editor: &Editor, Gesture { now, .. }: &Gesture) -> Vec<Marker> {
        let lifted = self.lifted.filter(|_| editor.session.is_mid_step());
        let handled = lifted.map(|(index, _)| index).or(beest_at(editor, now));
        let Some(beest) = handled.and_then(|index| editor.session.sandbox().beests().get(index))
        else {
            let radius = RADIUS * self.scale(editor);
            let base = now.open_cell().as_dvec3();
            let shape = Shape::Cone {
                base,
                height: HEIGHT * self.scale(editor),
                radius,
                top_radius: radius,
            };
            return vec![Marker { shape, color: NEUTRAL }];
        };
        let color = if self.handling == Handling::Remove { REMOVING } else { NEUTRAL };
        vec![Marker {
            shape: Shape::Sphere { center: beest.position(), radius: beest.reach() },
            color,
        }]
    }

    fn options(&mut self, ui: &Ui, editor: &mut Editor) {
        use Handling::{Lift, Push, Remove, Right};
        let ways = [("Lift", Lift), ("Push", Push), ("Upright", Right), ("Remove", Remove)];
        choice(ui, "handling", &ways, &mut self.handling);
        let linkages: Vec<(&str, usize)> = Linkage::built_in_names().zip(0..).collect();
        dropdown(ui, "Legs", &linkages, &mut self.linkage);
        let finishes =
            [("tube", Finish::Tube), ("mirror", Finish::Mirror), ("wireframe", Finish::Wireframe)];
        dropdown(ui, "Finish", &finishes, &mut self.finish);
        let mut scale = self.scale(editor);
        if slider(ui, "Size", 0.2..=3.0, "%.2f", &mut scale) {
            self.scale = Some(scale);
        }
    }
}
