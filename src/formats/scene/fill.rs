//! `[[fill]]`: a shape of material.

use std::f64::consts::TAU;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3, IVec3, UVec3};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::materials::MaterialState;
use zandbak_compute::{Edit, Over, Shape};

use super::reader::{Only, Reader};
use super::region::Region;
use super::rng::Rng;
use super::shapes::{Solid, table_with_shape};
use super::transform::Transform;
use crate::World;
use crate::text::{Name, TomlText};
use crate::world::building::why_no_cells;

table_with_shape! {
    struct FillTable {
        material: Name,
        density: Option<Spanned<f64>>,
        over: Option<Name>,
        except: Option<Name>,
        only: Option<Only>,
        on: Option<Name>,
        hollow: Option<Spanned<f64>>,
        inside: Option<Name>,
        rough: Option<Spanned<f64>>,
        taper: Option<Spanned<DVec2>>,
        ring: Option<Spanned<Ring>>,
    }
}

/// Copies of a fill, evenly round an upright axis.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ring {
    count: u8,
    axis: DVec2,
}

impl Ring {
    fn copies_of(&self, solid: Solid) -> Result<Vec<Solid>> {
        ensure!(self.count > 0, "a ring's `count` must be 1 or more");
        let turned = |copy| solid.turned(self.axis, TAU * f64::from(copy) / f64::from(self.count));
        (0..self.count).map(turned).collect::<Option<_>>().context("a `box` cannot form a ring")
    }
}

/// A fill whose keys have been checked. Its lengths are as they are written.
pub struct Fill<'a> {
    /// Where it is written.
    span: Range<usize>,
    /// One, or the copies of a ring.
    solids: Vec<Solid>,
    form: &'a MaterialState,
    density: f64,
    over: Over,
    on: Option<u8>,
    wall_thickness: Option<f64>,
    inside: Option<&'a MaterialState>,
    roughness: f64,
    taper: DVec2,
}

impl<'a> Fill<'a> {
    pub fn read(table: &Spanned<FillTable>, reader: Reader<'a>) -> Result<Self> {
        let (toml, keys) = (reader.toml, table.get_ref());
        let solid = toml.blame(table, keys.solid())?;
        if let (Some(inside), None) = (&keys.inside, &keys.hollow) {
            return Err(toml.error(inside, "`inside` needs `hollow`"));
        }
        Ok(Self {
            span: table.span(),
            solids: match &keys.ring {
                Some(ring) => toml.blame(ring, ring.get_ref().copies_of(solid))?,
                None => vec![solid],
            },
            form: reader.form(&keys.material)?,
            density: reader.density(&keys.density)?,
            over: reader.over(&keys.over, &keys.except, keys.only)?,
            on: reader.optional_id(&keys.on)?,
            wall_thickness: reader.within("hollow", &keys.hollow, 1.0..=1000.0)?,
            inside: keys.inside.as_ref().map(|name| reader.form(name)).transpose()?,
            roughness: reader.within("rough", &keys.rough, 0.0..=1000.0)?.unwrap_or(0.0),
            taper: match (&keys.taper, solid.shape) {
                (None, _) => DVec2::ZERO,
                (Some(taper), _) if taper.get_ref().min_element() < 0.0 => {
                    return Err(toml.error(taper, "a `taper` cannot be negative"));
                }
                (Some(taper), Shape::Box { .. }) => *taper.get_ref(),
                (Some(taper), _) => return Err(toml.error(taper, "only a `box` can taper")),
            },
        })
    }

    /// Warns if it covers no cell of the world in any of these places.
    pub fn warn_if_idle(&self, places: &[Transform], size: UVec3, toml: &TomlText) {
        let edits = self.copies(places).map(|(solid, _)| solid.edit(0));
        let mut reasons = edits.map(|edit| why_no_cells(edit.shape, edit.sweep, size));
        if let Some(why) = reasons.next().flatten().filter(|_| reasons.all(|why| why.is_some())) {
            toml.warn(self.span.clone(), format!("this fill {why}"));
        }
    }

    /// How many cells painting each of its copies has to look at.
    pub fn costs(&self, places: &[Transform], size: UVec3) -> impl Iterator<Item = u64> {
        const LEAST: f64 = 256.0;
        let looks = if self.wall_thickness.is_some() { 8.0 } else { 1.0 };
        self.copies(places).map(move |(Solid { shape, sweep }, place)| {
            let (low, high) = shape.bounds();
            let reach = place.length(self.roughness);
            let low = (low + sweep.min(DVec3::ZERO) - reach).max(DVec3::ZERO);
            let high = (high + sweep.max(DVec3::ZERO) + reach + 1.0).min(size.as_dvec3());
            let cells = (high - low).max(DVec3::ZERO).element_product();
            (looks * cells + LEAST * (1.0 + sweep.abs().max_element())) as u64
        })
    }

    fn copies<'p>(&self, places: &'p [Transform]) -> impl Iterator<Item = (Solid, &'p Transform)> {
        places
            .iter()
            .flat_map(|place| self.solids.iter().map(move |&solid| (place.solid(solid), place)))
    }

    pub fn paint(&self, world: &mut World, world_from_fill: &Transform, rng: &mut Rng) {
        for copy in 0..self.solids.len() {
            self.paint_one(world, copy, world_from_fill, rng.next_u32());
        }
    }

    fn paint_one(&self, world: &mut World, copy: usize, world_from_fill: &Transform, salt: u32) {
        let solid = world_from_fill.solid(self.solids[copy]);
        let edit = Edit { density: self.density, over: self.over, ..solid.edit(self.form.id) };
        let in_cells = |thickness| world_from_fill.length(thickness).round().max(1.0) as i32;
        let wall = self.wall_thickness.map(in_cells);
        let is_rigid = world.materials.is_rigid(self.form);
        let mut region =
            Region::new(solid, world_from_fill.extent(self.taper), is_rigid, world.cells.size());
        region.roughen(world_from_fill.length(self.roughness), salt.into());

        let (ids, cells) = (world.materials.ids(), &world.cells);
        let id_at = |cell: IVec3| ids[usize::from(cells.get(cell.as_uvec3()))];
        let lies_on =
            |cell: IVec3, id| cell.y > 0 && id_at(cell) == 0 && id_at(cell - IVec3::Y) == id;
        // A ring's copies may mostly overlap, and this is the cheapest test.
        let painted = if copy > 0 { self.form.codes.clone() } else { 0..0 };
        let spans = region.spans_where(cells, painted, |cell| {
            self.on.is_none_or(|id| lies_on(cell, id))
                && wall.is_none_or(|wall| region.is_wall(cell, wall, is_rigid))
        });
        world.cells.paint_spans(spans, self.form, &edit, &world.materials, salt);

        if let Some((inside, wall)) = self.inside.zip(wall) {
            let spans = region
                .spans_where(&world.cells, 0..0, |cell| !region.is_wall(cell, wall, is_rigid));
            world.cells.paint_spans(spans, inside, &edit, &world.materials, salt);
        }
    }
}
