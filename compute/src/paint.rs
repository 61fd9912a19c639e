//! Edits: shapes painted with a material. This file decides which cells get what; the edit pass
//! and [`Cells::paint`] only write them.

use std::ops::Range;

use glam::{DVec3, IVec3, UVec3};
use serde::{Deserialize, Serialize};

use crate::materials::MaterialState;
use crate::random::{first_shade, hash_cell};
use crate::{Cells, Code, Materials, Phase};

/// A region of cells. A round shape holds the cells whose index is within its radius of its
/// centre or axis, so a radius of 0 is one cell wide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[allow(missing_docs, reason = "the fields are those of the scene format")]
pub enum Shape {
    /// From `min` up to, but not including, `max`.
    Box {
        min: IVec3,
        max: IVec3,
    },
    Sphere {
        center: DVec3,
        radius: f64,
    },
    /// Upright, with `height` layers from `base` up. It is a cylinder if its radii are equal.
    Cone {
        base: DVec3,
        height: f64,
        radius: f64,
        top_radius: f64,
    },
}

/// The cells that an edit may replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Over {
    /// Every cell.
    #[default]
    Anything,
    /// Cells of the material with this id.
    Only(u8),
    /// Cells of any other material.
    Except(u8),
    /// Gases, air among them.
    Gas,
    /// Whatever is neither solid nor empty.
    Moving,
}

/// A shape painted with a material. What reaches past the world's edge is cut there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// Where.
    pub shape: Shape,
    /// The shape is dragged this far, with no gaps.
    pub sweep: IVec3,
    /// The public id of the material.
    pub material: u8,
    /// The share of the cells that are painted, from 0 to 1.
    pub density: f64,
    /// The cells that may be replaced.
    pub over: Over,
}

/// Cells along `x`, at one `y` and `z`.
pub type Span = (u32, u32, Range<u32>);

impl Shape {
    /// The lowest and highest corner that it may hold.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        match *self {
            Self::Box { min, max } => (min.as_dvec3(), max.as_dvec3() - 1.0),
            Self::Sphere { center, radius } => (center - radius, center + radius),
            Self::Cone { base, height, radius, top_radius } => {
                let reach = DVec3::new(1.0, 0.0, 1.0) * radius.max(top_radius);
                (base - reach, base + reach + DVec3::Y * (height - 1.0))
            }
        }
    }

    /// Its lowest and highest `x` at a `y` and `z` within its bounds.
    fn reach(&self, y: f64, z: f64) -> Option<(f64, f64)> {
        let (middle, squared) = match *self {
            Self::Box { min, max } => return Some((min.x.into(), f64::from(max.x) - 1.0)),
            Self::Sphere { center, radius } => {
                (center.x, squared(radius) - squared(y - center.y) - squared(z - center.z))
            }
            Self::Cone { base, height, radius, top_radius } => {
                let here = radius + (top_radius - radius) * (y - base.y) / (height - 1.0).max(1.0);
                (base.x, squared(here) - squared(z - base.z))
            }
        };
        (squared >= 0.0).then(|| (middle - squared.sqrt(), middle + squared.sqrt()))
    }
}

fn squared(value: f64) -> f64 {
    value * value
}

/// The whole numbers from `low` to `high` that are below `side`.
fn cut(low: f64, high: f64, side: u32) -> Range<u32> {
    (low.ceil() as u32).min(side)..((high.floor() + 1.0) as u32).min(side)
}

impl Over {
    pub(crate) fn allows(self, form: &MaterialState) -> bool {
        match self {
            Self::Anything => true,
            Self::Only(id) => form.id == id,
            Self::Except(id) => form.id != id,
            Self::Gas => form.traits.phase == Phase::Gas,
            Self::Moving => form.traits.phase != Phase::Solid && form.id != 0,
        }
    }
}

impl Edit {
    /// Fills the whole of `shape`, over anything.
    pub fn fill(shape: Shape, material: u8) -> Self {
        Self { shape, sweep: IVec3::ZERO, material, density: 1.0, over: Over::Anything }
    }

    /// The cells that it covers in a world of this size, each once.
    pub fn spans(&self, size: UVec3) -> impl Iterator<Item = Span> {
        let (low, high) = self.shape.bounds();
        let sweep = self.sweep.as_dvec3();
        // A stroke may start or end outside the world, but one far longer than any world is sampled.
        let steps = sweep.abs().max_element().clamp(1.0, 65_536.0);
        let mut stops: Vec<DVec3> =
            (0..=steps as u32).map(|step| (sweep * f64::from(step) / steps).round()).collect();
        stops.dedup();
        let (swept_low, swept_high) = (low + sweep.min(DVec3::ZERO), high + sweep.max(DVec3::ZERO));
        cut(swept_low.y, swept_high.y, size.y).flat_map(move |y| {
            let level: Vec<DVec3> = stops
                .iter()
                .copied()
                .filter(|stop| (low.y..=high.y).contains(&(f64::from(y) - stop.y)))
                .collect();
            cut(swept_low.z, swept_high.z, size.z).filter_map(move |z| {
                let near =
                    level.iter().filter(|stop| (low.z..=high.z).contains(&(f64::from(z) - stop.z)));
                let reaches = near.filter_map(|stop| {
                    let (from, to) =
                        self.shape.reach(f64::from(y) - stop.y, f64::from(z) - stop.z)?;
                    Some((from + stop.x, to + stop.x))
                });
                // A swept convex shape is convex, so each line of it is one span.
                let (from, to) = reaches.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
                Some((y, z, cut(from, to, size.x))).filter(|span| !span.2.is_empty())
            })
        })
    }

    /// What a covered cell becomes, unless the density passes it over. Cells that are `first` in
    /// their world take the shades that saves predict.
    #[inline]
    pub(crate) fn code_at(
        &self,
        form: &MaterialState,
        cell: UVec3,
        salt: u32,
        first: bool,
    ) -> Option<Code> {
        let random = hash_cell(cell, salt);
        let is_chosen = f64::from(random >> 8) < self.density * f64::from(1 << 24);
        is_chosen.then(|| form.new_cell(if first { first_shade(cell) } else { random as u8 }))
    }
}

impl Cells {
    /// Applies an edit on the host, to a world that is being built. `salt` picks the cells of a
    /// partial density. An id that `materials` lacks paints nothing.
    pub fn paint(&mut self, edit: &Edit, materials: &Materials, salt: u32) {
        let Some(form) = materials.base(edit.material) else { return };
        self.paint_spans(edit.spans(self.size()), form, edit, materials, salt);
    }

    /// The same with `spans` in place of the edit's shape, and `form` in place of its material.
    pub fn paint_spans(
        &mut self,
        spans: impl IntoIterator<Item = Span>,
        form: &MaterialState,
        edit: &Edit,
        materials: &Materials,
        salt: u32,
    ) {
        let over = materials.codes_where(|form| edit.over.allows(form));
        for (y, z, xs) in spans {
            let line = &mut self.line_mut(y, z)[xs.start as usize..xs.end as usize];
            for (x, cell) in xs.zip(line).filter(|(_, cell)| over.contains(**cell)) {
                *cell = edit.code_at(form, UVec3::new(x, y, z), salt, true).unwrap_or(*cell);
            }
        }
    }
}
