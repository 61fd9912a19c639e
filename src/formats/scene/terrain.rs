//! `[terrain]`: dunes, or a heightmap.

use anyhow::{Context, Result, ensure};
use glam::{DVec2, UVec2, UVec3, Vec3Swizzles};
use serde::Deserialize;
use toml::Spanned;

use super::reader::{Reader, form_named, within};
use super::transform::Transform;
use crate::World;
use crate::formats::heightmap::{self, ByteOrder, Encoding, Heightmap, Reading, Sample};
use crate::text::{Name, TomlText};
use crate::world::building::GROUND;
use crate::world::dunes;

/// The depth of a terrain's `material` over what is `under` it, in cells.
const DEFAULT_DEPTH: f64 = 4.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainTable {
    heightmap: Option<Name>,
    height: Option<Spanned<f64>>,
    material: Option<Name>,
    under: Option<Name>,
    depth: Option<Spanned<f64>>,
    exaggeration: Option<Spanned<f64>>,
    spacing: Option<Spanned<f64>>,
    encoding: Option<Encoding>,
    columns: Option<u32>,
    sample: Option<Sample>,
    byte_order: Option<ByteOrder>,
}

/// A table, with its file read.
pub struct Terrain<'a> {
    table: &'a Spanned<TerrainTable>,
    heightmap: Option<Heightmap>,
    height: Option<f64>,
    /// Where it keeps its proportions: its width and depth, and its exaggerated rise, in one unit.
    extent: Option<(DVec2, f64)>,
}

impl<'a> Terrain<'a> {
    pub fn read(table: &'a Spanned<TerrainTable>, toml: &TomlText) -> Result<Self> {
        let keys @ &TerrainTable { encoding, columns, sample, byte_order, .. } = table.get_ref();
        toml.blame(table, keys.check())?;
        let how = Reading { encoding, columns, sample, byte_order };
        let read =
            |file: &Name| toml.blame(file, Heightmap::read(&toml.path_to(file.get_ref()), &how));
        let heightmap = keys.heightmap.as_ref().map(read).transpose()?;
        let exaggeration = within(toml, "exaggeration", &keys.exaggeration, 0.0..=1e6)?;
        let spacing = within(toml, "spacing", &keys.spacing, 1e-6..=1e9)?.map(DVec2::splat);
        let mut extent = None;
        if let Some(map) =
            heightmap.as_ref().filter(|_| exaggeration.is_some() || spacing.is_some())
        {
            let spacing = (spacing.or(map.spacing()))
                .context("its file does not give its scale, so `exaggeration` needs `spacing`");
            let [low, high] = map.range().map(f64::from);
            let rise = (high - low) * exaggeration.unwrap_or(1.0);
            extent = Some((map.size().as_dvec2() * toml.blame(table, spacing)?, rise));
        }
        let height = within(toml, "height", &keys.height, 1.0..=1e6)?;
        Ok(Self { table, heightmap, height, extent })
    }

    /// The size of a world that is made for its heightmap, with some air above.
    pub fn fitting_size(&self) -> Option<UVec3> {
        let mut size = heightmap::fitting_size(self.heightmap.as_ref()?.size());
        let mut height = self.height.unwrap_or(0.0) as u32;
        if let Some(footprint) = self.proportioned(UVec2::splat(size.xz().max_element())) {
            (size.x, height, size.z) = footprint.into();
        }
        Some(size.with_y(size.y.max(height.saturating_add(height / 4))))
    }

    /// The largest box of its true proportions that stands on this floor, if it keeps them.
    fn proportioned(&self, floor: UVec2) -> Option<UVec3> {
        let (ground, rise) = self.extent?;
        let cells_per_unit = (floor.as_dvec2() / ground).min_element();
        let footprint = (ground * cells_per_unit).round().as_uvec2().clamp(UVec2::ONE, floor);
        Some(UVec3::new(footprint.x, (1.0 + rise * cells_per_unit).round() as u32, footprint.y))
    }

    pub fn build(
        &self,
        world: &mut World,
        reader: Reader,
        world_from_scene: &Transform,
    ) -> Result<()> {
        let keys = self.table.get_ref();
        let form = match &keys.material {
            Some(name) => reader.form(name)?,
            None => form_named(reader.materials, GROUND)?,
        };
        let in_cells = |height: f64| (height * world_from_scene.scale.y).round().max(1.0) as u32;
        let columns =
            reader.toml.blame(self.table, self.columns(world, self.height.map(in_cells)))?;
        world.raise_ground(&columns, form);
        if let Some(under) = &keys.under {
            let depth = reader.within("depth", &keys.depth, 1.0..=1e6)?.unwrap_or(DEFAULT_DEPTH);
            let lowered = |height: &u32| height.saturating_sub(in_cells(depth));
            world.raise_ground(&Vec::from_iter(columns.iter().map(lowered)), reader.form(under)?);
        }
        Ok(())
    }

    /// The height of each of the world's columns, `x` fastest.
    fn columns(&self, world: &World, height: Option<u32>) -> Result<Vec<u32>> {
        let (size, state) = (world.cells.size(), &world.state);
        let Some(map) = &self.heightmap else {
            let height = height.unwrap_or(dunes::default_height(size));
            return Ok(dunes::heights(size, height, state.seed, state.wind.velocity.xz()));
        };
        let Some(own) = self.proportioned(size.xz()) else {
            return Ok(map.columns(size.xz(), height.unwrap_or(heightmap::default_height(size))));
        };
        ensure!(
            own.y <= size.y,
            "the terrain would be {} cells high, in a world of {}; make the world higher, or \
             `exaggeration` less",
            own.y,
            size.y
        );
        let (margin, mut columns) =
            ((size - own).xz() / 2, vec![0; size.xz().element_product() as usize]);
        for (z, row) in (margin.y..).zip(map.columns(own.xz(), own.y).chunks(own.x as usize)) {
            columns[(z * size.x + margin.x) as usize..][..row.len()].copy_from_slice(row);
        }
        Ok(columns)
    }
}

impl TerrainTable {
    /// Refuses keys that would be passed over.
    fn check(&self) -> Result<()> {
        let is_to_scale = self.exaggeration.is_some() || self.spacing.is_some();
        let is_raw = self.columns.is_some() || self.sample.is_some() || self.byte_order.is_some();
        ensure!(
            self.heightmap.is_some() || !(is_to_scale || is_raw || self.encoding.is_some()),
            "dunes take only `height`, `material`, `under` and `depth`: is `heightmap` missing?"
        );
        ensure!(
            !is_to_scale || self.height.is_none(),
            "`exaggeration` and `spacing` decide the height, so leave `height` out"
        );
        ensure!(self.under.is_some() || self.depth.is_none(), "`depth` needs `under`");
        Ok(())
    }
}
