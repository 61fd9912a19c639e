//! `[[fill]]`: a shape of material.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DVec2, IVec3};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::random::{hash, salt};
use zandbak_compute::{Edit, Shape};

use super::reader::{Only, Reader};
use super::region::Region;
use super::shapes::{Solid, table_with_shape};
use super::transform::Transform;
use crate::World;
use crate::formats::toml_text::Name;

table_with_shape! {
    struct Fill {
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
        ring: Option<Ring>,
    }
}

/// Copies of a fill, evenly round an upright axis.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ring {
    count: Spanned<u8>,
    axis: DVec2,
}

/// Applies fills to a world, giving each its own random numbers.
pub struct Painter<'a> {
    pub reader: Reader<'a>,
    seed: u64,
    draws: u64,
}

impl<'a> Painter<'a> {
    pub fn new(reader: Reader<'a>, seed: u64) -> Self {
        Self { reader, seed, draws: 0 }
    }

    pub fn fill(
        &mut self,
        world: &mut World,
        table: &Spanned<Fill>,
        world_from_fill: &Transform,
    ) -> Result<()> {
        let (reader, fill) = (self.reader, table.get_ref());
        let solid = reader.toml.blame(table, fill.solid())?;
        let Some(Ring { count, axis }) = &fill.ring else {
            return self.paint(world, fill, world_from_fill.solid(solid), world_from_fill);
        };
        if *count.get_ref() == 0 {
            return Err(reader.toml.error(count, "a ring's `count` must be 1 or more"));
        }
        for copy in 0..*count.get_ref() {
            let turned = solid.turned(*axis, TAU * f64::from(copy) / f64::from(*count.get_ref()));
            let turned = reader.toml.blame(count, turned.ok_or("a `box` cannot form a ring"))?;
            self.paint(world, fill, world_from_fill.solid(turned), world_from_fill)?;
        }
        Ok(())
    }

    fn paint(
        &mut self,
        world: &mut World,
        fill: &Fill,
        solid: Solid,
        world_from_fill: &Transform,
    ) -> Result<()> {
        let (reader, salt) = (self.reader, self.draw());
        let form = reader.form(&fill.material)?;
        let edit = Edit {
            density: reader.density(&fill.density)?,
            over: reader.over(&fill.over, &fill.except, fill.only)?,
            ..solid.edit(form.id)
        };
        let on = reader.optional_id(&fill.on)?;
        let wall = reader.within("hollow", &fill.hollow, 1.0..=1000.0)?;
        let wall = wall.map(|thickness| world_from_fill.length(thickness).round().max(1.0) as i32);
        let rough = reader.within("rough", &fill.rough, 0.0..=1000.0)?;
        let taper = match (&fill.taper, solid.shape) {
            (None, _) => DVec2::ZERO,
            (Some(taper), _) if taper.get_ref().min_element() < 0.0 => {
                return Err(reader.toml.error(taper, "a `taper` cannot be negative"));
            }
            (Some(taper), Shape::Box { .. }) => world_from_fill.extent(*taper.get_ref()),
            (Some(taper), _) => return Err(reader.toml.error(taper, "only a `box` can taper")),
        };

        let mut region = Region::new(solid, taper, world.cells.size());
        region.roughen(world_from_fill.length(rough.unwrap_or(0.0)), salt.into());
        let (ids, cells) = (world.materials.ids(), &world.cells);
        let id_at = |cell: IVec3| ids[usize::from(cells.get(cell.as_uvec3()))];
        let lies_on =
            |cell: IVec3, id| cell.y > 0 && id_at(cell) == 0 && id_at(cell - IVec3::Y) == id;
        let spans = region.spans_where(|cell| {
            on.is_none_or(|id| lies_on(cell, id))
                && wall.is_none_or(|wall| region.is_wall(cell, wall))
        });
        world.cells.paint_spans(spans, form, &edit, &world.materials, salt);

        if let Some(inside) = &fill.inside {
            let wall = reader.toml.blame(inside, wall.ok_or("`inside` needs `hollow`"))?;
            let spans = region.spans_where(|cell| !region.is_wall(cell, wall));
            world.cells.paint_spans(spans, reader.form(inside)?, &edit, &world.materials, salt);
        }
        Ok(())
    }

    /// A random word.
    pub fn draw(&mut self) -> u32 {
        self.draws += 1;
        hash(salt(self.seed, self.draws))
    }

    /// A random number from 0 to 1.
    pub fn share(&mut self) -> f64 {
        f64::from(self.draw()) / f64::from(u32::MAX)
    }
}
