//! Places beests, and lifts, pushes, rights and removes them.

use anyhow::Result;
use glam::{DVec3, Vec3, Vec3Swizzles};
use imgui::Ui;
use zandbak_compute::pick::Ray;

use super::{Entry, Gesture, NEUTRAL, REMOVING, Tool, Tracking};
use crate::beest::{Beest, BeestSpec, Finish, Linkage};
use crate::window::aim::Aim;
use crate::window::editor::Editor;
use crate::window::panels::widgets::{choice, dropdown, slider};
use crate::{Action, Marker, Shape};

pub const TOOL: Entry = Entry {
    name: "Beest",
    keys: &["J"],
    hint: "Place a beest, or lift, push, right or remove one",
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
    /// The beest that the last press took hold of, and the way from the grip to its centre.
    held: Option<(usize, DVec3)>,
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

/// The level way that a drag goes: up the screen is away from the eye, and so is a click.
fn heading_of(editor: &Editor, Gesture { start, now, .. }: &Gesture) -> DVec3 {
    let ([right, up, _], moved) = (editor.lens().axes(), now.point() - start.point());
    let away = Vec3::Y.cross(right);
    (right * moved.dot(right) + away * moved.dot(up)).normalize_or(away).as_dvec3()
}

fn box_around(beest: &Beest) -> Shape {
    let ends = beest.pieces().into_iter().flat_map(|piece| [piece.from, piece.to]);
    let (min, max) = ends.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
    Shape::Box { min: min.floor().as_ivec3(), max: max.ceil().as_ivec3() }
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
        let nearest =
            on_beest.into_iter().chain(on_cells).min_by(|a, b| a.distance.total_cmp(&b.distance));
        nearest.filter(|aim| self.handling == Handling::Lift || beest_at(editor, aim).is_some())
    }

    fn press(&mut self, editor: &mut Editor, Gesture { now, .. }: &Gesture) -> Result<()> {
        self.held = None;
        let Some(index) = beest_at(editor, now) else { return self.place(editor, now) };
        match self.handling {
            Handling::Right => editor.session.act(Action::RightBeest(index)),
            Handling::Remove => editor.session.act(Action::RemoveBeest(index)),
            Handling::Lift | Handling::Push => {
                // A camera that went along would carry the pointer, and so the beest, on for ever.
                editor.camera.stop_following();
                let centre = editor.session.sandbox().beests()[index].position();
                self.held = Some((index, centre - now.point().as_dvec3()));
                Ok(())
            }
        }
    }

    fn drag(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        let lifted = self.held.filter(|_| self.handling == Handling::Lift);
        let Some((index, to_centre)) = lifted else { return Ok(()) };
        editor.session.act(Action::LiftBeest(index, gesture.now.point().as_dvec3() + to_centre))
    }

    fn hold(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        self.drag(editor, gesture)
    }

    fn release(&mut self, editor: &mut Editor, gesture: &Gesture) -> Result<()> {
        let pushed = self.held.take().filter(|_| self.handling == Handling::Push);
        let Some((index, _)) = pushed else { return Ok(()) };
        if !editor.pace.is_running() {
            editor.notices.tell("Time is paused: press P, or Play, and it moves");
        }
        editor.session.act(Action::PushBeest(index, heading_of(editor, gesture) * PUSH))
    }

    fn hint(&self) -> Option<&'static str> {
        Some(match self.handling {
            Handling::Lift => "Click the ground for a new beest, or drag one to lift it",
            Handling::Push => "Drag from a beest, the way that it is to go",
            Handling::Right => "Click a beest to stand it up",
            Handling::Remove => "Click a beest to remove it",
        })
    }

    fn cursor(&self, editor: &Editor, Gesture { start, now, .. }: &Gesture) -> Vec<Marker> {
        let held = self.held.filter(|_| start != now);
        let handled = held.map(|(index, _)| index).or(beest_at(editor, now));
        let Some(beest) = handled.and_then(|index| editor.session.sandbox().beests().get(index))
        else {
            if self.handling != Handling::Lift {
                return Vec::new();
            }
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
        vec![Marker { shape: box_around(beest), color }]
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
