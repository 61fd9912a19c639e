//! `[[group]]`: a thing made of fills, whose copies stand on the ground.

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3, UVec3, Vec3Swizzles};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::Phase;

use super::budget::Budget;
use super::fill::{Fill, FillTable};
use super::reader::Reader;
use super::rng::Rng;
use super::transform::Transform;
use crate::World;
use crate::text::Name;

/// The most copies of one group.
const MAX_COPIES: usize = 10_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    #[serde(default)]
    at: Vec<DVec2>,
    scatter: Option<Scatter>,
    on: Option<Name>,
    between: Option<Spanned<[f64; 2]>>,
    vary: Option<Spanned<f64>>,
    fill: Vec<Spanned<FillTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scatter {
    count: u32,
    min: DVec2,
    max: DVec2,
}

impl Group {
    pub fn build(
        table: &Spanned<Self>,
        world: &mut World,
        reader: Reader,
        world_from_scene: &Transform,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<()> {
        let group = table.get_ref();
        let fills = group.fill.iter().map(|fill| Fill::read(fill, reader));
        let fills = fills.collect::<Result<Vec<_>>>()?;
        let vary = reader.within("vary", &group.vary, 0.0..=0.9)?;
        let on = reader.optional_id(&group.on)?;
        let heights = match &group.between {
            None => f64::MIN..=f64::MAX,
            Some(between) => match *between.get_ref() {
                [low, high] if low <= high => low..=high,
                _ => {
                    return Err(reader
                        .toml
                        .error(between, "`between` takes the lower height first"));
                }
            },
        };
        // Find the ground for all first, so that none stands on another.
        let mut origins = Vec::new();
        for spot in reader.toml.blame(table, group.spots(rng))? {
            let spot = world_from_scene.spot(spot).floor();
            let (height, id) = ground_at(world, spot);
            let written_height = f64::from(height) / world_from_scene.scale.y;
            if on.is_none_or(|on| on == id) && heights.contains(&written_height) {
                origins.push(DVec3::new(spot.x, height.into(), spot.y));
            }
        }
        let scaled = Transform::scaled(DVec3::splat(world_from_scene.length(1.0)));
        let places: Vec<_> = origins.iter().map(|&origin| Transform { origin, ..scaled }).collect();
        for fill in &fills {
            reader.toml.blame(table, budget.spend(fill, &places))?;
            fill.warn_if_idle(&places, world.cells.size(), reader.toml);
        }
        for mut world_from_copy in places {
            if let Some(vary) = vary {
                world_from_copy.scale *= 1.0 + vary * (2.0 * rng.next_f64() - 1.0);
                world_from_copy.quarter_turns = rng.next_u32() % 4;
            }
            fills.iter().for_each(|fill| fill.paint(world, &world_from_copy, rng));
        }
        Ok(())
    }

    /// Where on the floor a group's copies may go, in the scene's coordinates.
    fn spots(&self, rng: &mut Rng) -> Result<Vec<DVec2>> {
        let Self { at, scatter, .. } = self;
        ensure!(!at.is_empty() || scatter.is_some(), "give `at` or `scatter`");
        let copies = at.len() + scatter.as_ref().map_or(0, |scatter| scatter.count as usize);
        ensure!(copies <= MAX_COPIES, "a group has at most {MAX_COPIES} copies, not {copies}");
        let mut spots = at.clone();
        if let Some(Scatter { count, min, max }) = scatter {
            spots.extend(
                (0..*count).map(|_| min + (max - min) * DVec2::new(rng.next_f64(), rng.next_f64())),
            );
        }
        Ok(spots)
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
