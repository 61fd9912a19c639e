//! Places and removes sources and drains.

use anyhow::Result;
use imgui::Ui;
use zandbak_compute::pick::Ray;

use super::pour::{spout, spout_markers};
use super::{ADDING, AIR, Entry, Gesture, NEUTRAL, REMOVING, Tool, Tracking, options};
use crate::window::aim::Aim;
use crate::window::editor::Editor;
use crate::window::panels::widgets::{choice, slider};
use crate::{Action, Flow, Marker, Source};

pub const TOOL: Entry = Entry {
    name: "Source",
    keys: &["U"],
    hint: "Click to place a spout or a drain, or click one to remove it",
    paints: true,
    works_in_air: true,
    tracking: Tracking::Live,
    make: || Box::<Plumber>::default(),
};

const DRAIN: [u8; 3] = [170, 120, 255];

#[derive(Default)]
struct Plumber {
    drains: bool,
    /// With none, a flow that suits the size.
    cells_per_tick: Option<u32>,
    /// In m/s, straight out of the surface. With 0 it is a spout, over the surface.
    jet: u32,
}

/// The nearest source whose outline a ray meets, buried or not, and its distance.
fn source_along(editor: &Editor, ray: Ray) -> Option<(usize, f32)> {
    let sources = editor.session.sandbox().state().sources.iter().enumerate();
    let met = sources.filter_map(|(index, source)| {
        let (low, high) = source.shape.bounds();
        let (enters, _) = ray.through(low.as_vec3() - 1.0, high.as_vec3() + 2.0)?;
        // One that the eye is inside would take every click.
        (enters > 0.0).then_some((index, enters))
    });
    met.min_by(|a, b| a.1.total_cmp(&b.1))
}

impl Plumber {
    fn flow(&self, editor: &Editor) -> u32 {
        self.cells_per_tick.unwrap_or(editor.kit.radius.pow(2).max(1))
    }

    fn source_at(&self, editor: &Editor, aim: &Aim) -> Source {
        let kit = &editor.kit;
        if self.drains || kit.material == AIR {
            return Source::new(Flow::Drain(None), kit.ball_at(aim.open_cell()));
        }
        let velocity = (self.jet > 0).then(|| aim.normal.as_dvec3() * f64::from(self.jet));
        let at = if velocity.is_some() { aim.open_cell() } else { spout(editor, aim) };
        let spout = Source::new(Flow::Emit(kit.material), kit.ball_at(at));
        Source { rate: Some(self.flow(editor).into()), velocity, ..spout }
    }
}

impl Tool for Plumber {
    fn aim(&self, editor: &Editor, ray: Ray, on_cells: Option<Aim>) -> Option<Aim> {
        on_cells.or(source_along(editor, ray).map(|(_, distance)| Aim::in_air(ray, distance)))
    }

    fn release(&mut self, editor: &mut Editor, Gesture { now, .. }: &Gesture) -> Result<()> {
        editor.session.act(match source_along(editor, now.ray) {
            Some((index, _)) => Action::RemoveSource(index),
            None => Action::AddSource(self.source_at(editor, now)),
        })
    }

    fn cursor(&self, editor: &Editor, Gesture { now, .. }: &Gesture) -> Vec<Marker> {
        let sources = &editor.session.sandbox().state().sources;
        match (source_along(editor, now.ray), self.source_at(editor, now)) {
            (Some((index, _)), _) => vec![Marker { shape: sources[index].shape, color: REMOVING }],
            (None, Source { flow: Flow::Drain(_), shape, .. }) => {
                vec![Marker { shape, color: DRAIN }]
            }
            (None, Source { velocity: Some(_), shape, .. }) => {
                vec![Marker { shape, color: ADDING }]
            }
            (None, _) => spout_markers(editor, now),
        }
    }

    fn overlay(&self, editor: &Editor) -> Vec<Marker> {
        let pointed_at = editor.probes.hovered.and_then(|(ray, _)| source_along(editor, ray));
        let sources = editor.session.sandbox().state().sources.iter().enumerate();
        let others = sources.filter(|(index, _)| pointed_at.is_none_or(|(at, _)| at != *index));
        let outline = |(_, source): (_, &Source)| Marker {
            shape: source.shape,
            color: if let Flow::Drain(_) = source.flow { DRAIN } else { NEUTRAL },
        };
        others.map(outline).collect()
    }

    fn options(&mut self, ui: &Ui, editor: &mut Editor) {
        choice(ui, "flow", &[("Spout", false), ("Drain", true)], &mut self.drains);
        options::size(ui, editor);
        let mut flow = self.flow(editor);
        if !self.drains && slider(ui, "Flow", 1..=4096, "%d a tick", &mut flow) {
            self.cells_per_tick = Some(flow);
        }
        if !self.drains {
            slider(ui, "Jet", 0..=30, "%d m/s", &mut self.jet);
        }
    }
}
