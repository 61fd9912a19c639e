//! `[terrain]`: dunes, or a heightmap.

use anyhow::Result;
use glam::Vec3Swizzles;
use serde::Deserialize;
use toml::Spanned;

use super::reader::{Reader, form_named};
use super::transform::Transform;
use crate::World;
use crate::formats::heightmap::{self, Heightmap};
use crate::text::Name;
use crate::world::building::GROUND;
use crate::world::dunes;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    heightmap: Option<Name>,
    height: Option<Spanned<f64>>,
    material: Option<Name>,
}

impl Terrain {
    pub fn build(
        &self,
        world: &mut World,
        reader: Reader,
        world_from_scene: &Transform,
    ) -> Result<()> {
        let form = match &self.material {
            Some(name) => reader.form(name)?,
            None => form_named(reader.materials, GROUND)?,
        };
        let height = reader.within("height", &self.height, 1.0..=1e6)?;
        let height =
            height.map(|height| (height * world_from_scene.scale.y).round().max(1.0) as u32);
        let (size, state) = (world.cells.size(), &world.state);
        let columns = match &self.heightmap {
            Some(file) => (reader.toml)
                .blame(file, Heightmap::read(&reader.toml.path_to(file.get_ref())))?
                .columns(size.xz(), height.unwrap_or(heightmap::default_height(size))),
            None => {
                let height = height.unwrap_or(dunes::default_height(size));
                dunes::heights(size, height, state.seed, state.wind.velocity.xz())
            }
        };
        world.raise_ground(&columns, form);
        Ok(())
    }
}
