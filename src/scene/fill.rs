//! `[[fill]]` and `[[group]]`: shapes of material, alone or as things that stand on the ground.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DVec2, DVec3, IVec3, UVec3, Vec3Swizzles};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::random::{hash, salt};
use zandbak_compute::{Edit, Phase, Shape};

use super::reader::{Name, Only, Reader};
use super::region::Region;
use super::shapes::{Frame, Solid, table_with_shape};
use crate::World;

/// The most copies of one group.
const MAX_COPIES: f64 = 10_000.0;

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    #[serde(default)]
    at: Vec<DVec2>,
    scatter: Option<Scatter>,
    on: Option<Name>,
    between: Option<[f64; 2]>,
    vary: Option<Spanned<f64>>,
    fill: Vec<Spanned<Fill>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scatter {
    count: Spanned<f64>,
    min: DVec2,
    max: DVec2,
}

/// Applies fills to a world, giving each its own random numbers.
pub struct Painter<'a> {
    reader: Reader<'a>,
    seed: u64,
    draws: u64,
}

impl<'a> Painter<'a> {
    pub fn new(reader: Reader<'a>, seed: u64) -> Self {
        Self { reader, seed, draws: 0 }
    }

    pub fn fill(&mut self, world: &mut World, table: &Spanned<Fill>, frame: &Frame) -> Result<()> {
        let (reader, fill) = (self.reader, table.get_ref());
        let solid = reader.blame(table, fill.solid())?;
        let Some(Ring { count, axis }) = &fill.ring else {
            return self.paint(world, fill, frame.solid(solid), frame);
        };
        for copy in 0..*count.get_ref() {
            let turned = solid.turned(*axis, TAU * f64::from(copy) / f64::from(*count.get_ref()));
            let turned = reader.blame(count, turned.ok_or("a `box` cannot form a ring"))?;
            self.paint(world, fill, frame.solid(turned), frame)?;
        }
        Ok(())
    }

    fn paint(&mut self, world: &mut World, fill: &Fill, solid: Solid, frame: &Frame) -> Result<()> {
        let (reader, salt) = (self.reader, self.draw());
        let form = reader.form(&fill.material)?;
        let edit = Edit {
            density: reader.within("density", &fill.density, 0.0..=1.0)?.unwrap_or(1.0),
            over: reader.over(&fill.over, &fill.except, fill.only)?,
            ..solid.edit(form.id)
        };
        let on = fill.on.as_ref().map(|name| reader.id(name)).transpose()?;
        let wall = reader.within("hollow", &fill.hollow, 1.0..=1000.0)?;
        let wall = wall.map(|thickness| frame.length(thickness).round().max(1.0) as i32);
        let rough = reader.within("rough", &fill.rough, 0.0..=1000.0)?;
        let taper = match (&fill.taper, solid.shape) {
            (None, _) => DVec2::ZERO,
            (Some(taper), Shape::Box { .. }) => frame.extent(*taper.get_ref()),
            (Some(taper), _) => return Err(reader.error(taper, "only a `box` can taper")),
        };

        let mut region = Region::new(solid, taper, world.cells.size());
        region.roughen(frame.length(rough.unwrap_or(0.0)), salt.into());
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
            let wall = reader.blame(inside, wall.ok_or("`inside` needs `hollow`"))?;
            let spans = region.spans_where(|cell| !region.is_wall(cell, wall));
            world.cells.paint_spans(spans, reader.form(inside)?, &edit, &world.materials, salt);
        }
        Ok(())
    }

    pub fn group(
        &mut self,
        world: &mut World,
        table: &Spanned<Group>,
        scene: &Frame,
    ) -> Result<()> {
        let (reader, group) = (self.reader, table.get_ref());
        let vary = reader.within("vary", &group.vary, 0.0..=0.9)?;
        let on = group.on.as_ref().map(|name| reader.id(name)).transpose()?;
        let mut spots = group.at.clone();
        match &group.scatter {
            Some(Scatter { count, min, max }) => {
                let count = reader.within("count", &Some(count.clone()), 0.0..=MAX_COPIES)?;
                for _ in 0..count.unwrap_or(0.0) as u32 {
                    spots.push(min + (max - min) * DVec2::new(self.share(), self.share()));
                }
            }
            None if spots.is_empty() => return Err(reader.error(table, "give `at` or `scatter`")),
            None => {}
        }
        // Find the ground for all first, so that none stands on another.
        let mut origins = Vec::new();
        for spot in spots {
            let spot = scene.spot(spot).floor();
            let (height, id) = ground_at(world, spot);
            let written_height = f64::from(height) / scene.scale.y;
            let is_between = |[low, high]: [f64; 2]| (low..=high).contains(&written_height);
            if on.is_none_or(|on| on == id) && group.between.is_none_or(is_between) {
                origins.push(DVec3::new(spot.x, height.into(), spot.y));
            }
        }
        for origin in origins {
            let mut frame = Frame { origin, ..Frame::scaled(DVec3::splat(scene.length(1.0))) };
            if let Some(vary) = vary {
                frame.scale *= 1.0 + vary * (2.0 * self.share() - 1.0);
                frame.quarter_turns = self.draw() % 4;
            }
            group.fill.iter().try_for_each(|fill| self.fill(world, fill, &frame))?;
        }
        Ok(())
    }

    fn draw(&mut self) -> u32 {
        self.draws += 1;
        hash(salt(self.seed, self.draws))
    }

    /// A random number from 0 to 1.
    fn share(&mut self) -> f64 {
        f64::from(self.draw()) / f64::from(u32::MAX)
    }
}

/// The height of the pile that stands on the floor there, and the id of its top cell.
fn ground_at(world: &World, spot: DVec2) -> (u32, u8) {
    let size = world.cells.size();
    let column = spot.as_uvec2().min(size.xz() - 1);
    let forms = (0..size.y)
        .map(|y| world.materials.form(world.cells.get(UVec3::new(column.x, y, column.y))));
    let pile = forms.flatten().take_while(|form| form.traits.phase != Phase::Gas);
    pile.fold((0, 0), |(height, _), form| (height + 1, form.id))
}
