//! Places and removes sources and drains.

use anyhow::Result;
use imgui::Ui;
use zandbak_compute::pick::Ray;

use super::pour::{spout, spout_markers};
use super::{AIR, Entry, Gesture, NEUTRAL, REMOVING, Tool, Tracking, options};
use crate::window::aim::Aim;
use crate::window::panels::widgets::{choice, slider};
use crate::window::studio::Studio;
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
}

/// The nearest source whose outline a ray meets, buried or not, and its distance.
fn source_along(studio: &Studio, ray: Ray) -> Option<(usize, f32)> {
    let sources = studio.session.sandbox().setting().sources.iter().enumerate();
    let met = sources.filter_map(|(index, source)| {
        let (low, high) = source.shape.bounds();
        let (enters, _) = ray.through(low.as_vec3() - 1.0, high.as_vec3() + 2.0)?;
        // One that the eye is inside would take every click.
        (enters > 0.0).then_some((index, enters))
    });
    met.min_by(|a, b| a.1.total_cmp(&b.1))
}

impl Plumber {
    fn flow(&self, studio: &Studio) -> u32 {
        self.cells_per_tick.unwrap_or(studio.kit.radius.pow(2).max(1))
    }

    fn source_at(&self, studio: &Studio, aim: &Aim) -> Source {
        let kit = &studio.kit;
        if self.drains || kit.material == AIR {
            return Source::new(Flow::Drain(None), kit.ball_at(aim.open_cell()));
        }
        let spout = Source::new(Flow::Emit(kit.material), kit.ball_at(spout(studio, aim)));
        Source { rate: Some(self.flow(studio).into()), ..spout }
    }
}

impl Tool for Plumber {
    fn aim(&self, studio: &Studio, ray: Ray, on_cells: Option<Aim>) -> Option<Aim> {
        on_cells.or(source_along(studio, ray).map(|(_, distance)| Aim::in_air(ray, distance)))
    }

    fn release(&mut self, studio: &mut Studio, Gesture { now, .. }: &Gesture) -> Result<()> {
        studio.session.act(match source_along(studio, now.ray) {
            Some((index, _)) => Action::RemoveSource(index),
            None => Action::AddSource(self.source_at(studio, now)),
        })
    }

    fn cursor(&self, studio: &Studio, Gesture { now, .. }: &Gesture) -> Vec<Marker> {
        let sources = &studio.session.sandbox().setting().sources;
        match (source_along(studio, now.ray), self.source_at(studio, now)) {
            (Some((index, _)), _) => vec![Marker { shape: sources[index].shape, color: REMOVING }],
            (None, Source { flow: Flow::Drain(_), shape, .. }) => {
                vec![Marker { shape, color: DRAIN }]
            }
            (None, _) => spout_markers(studio, now),
        }
    }

    fn overlay(&self, studio: &Studio) -> Vec<Marker> {
        let pointed_at = studio.probes.hovered.and_then(|(ray, _)| source_along(studio, ray));
        let sources = studio.session.sandbox().setting().sources.iter().enumerate();
        let others = sources.filter(|(index, _)| pointed_at.is_none_or(|(at, _)| at != *index));
        let outline = |(_, source): (_, &Source)| Marker {
            shape: source.shape,
            color: if let Flow::Drain(_) = source.flow { DRAIN } else { NEUTRAL },
        };
        others.map(outline).collect()
    }

    fn options(&mut self, ui: &Ui, studio: &mut Studio) {
        choice(ui, "flow", &[("Spout", false), ("Drain", true)], &mut self.drains);
        options::size(ui, studio);
        let mut flow = self.flow(studio);
        if !self.drains && slider(ui, "Flow", 1..=4096, "%d a tick", &mut flow) {
            self.cells_per_tick = Some(flow);
        }
    }
}
