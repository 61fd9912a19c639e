//! `[terrain]`: dunes, or a heightmap.

use std::path::Path;

use anyhow::Result;
use glam::{UVec3, Vec3Swizzles};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::materials::Form;
use zandbak_compute::random::first_shade;

use super::reader::{Name, Reader, form_named};
use super::shapes::Frame;
use crate::formats::heightmap::{self, Heightmap};
use crate::{World, dunes};

/// What terrain is made of, unless a scene says otherwise.
pub const GROUND: &str = "sand";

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
        frame: &Frame,
        folder: &Path,
    ) -> Result<()> {
        let form = match &self.material {
            Some(name) => reader.form(name)?,
            None => form_named(reader.materials, GROUND).map_err(anyhow::Error::msg)?,
        };
        let height = reader.within("height", &self.height, 1.0..=1e6)?;
        let height = height.map(|height| (height * frame.scale.y).round().max(1.0) as u32);
        let (size, setting) = (world.cells.size(), &world.setting);
        let columns = match &self.heightmap {
            Some(file) => reader
                .blame(file, Heightmap::read(&super::beside(folder, file)))?
                .columns(size.xz(), height.unwrap_or(heightmap::default_height(size))),
            None => {
                let height = height.unwrap_or(dunes::default_height(size));
                dunes::heights(size, height, setting.seed, setting.wind.velocity.xz())
            }
        };
        raise_ground(world, &columns, form);
        Ok(())
    }
}

/// Fills each column of the world, `x` fastest, from the floor up to its height.
pub fn raise_ground(world: &mut World, columns: &[u32], form: &Form) {
    let size = world.cells.size();
    for (z, heights) in (0..).zip(columns.chunks(size.x as usize)) {
        for y in 0..heights.iter().copied().max().unwrap_or(0).min(size.y) {
            for ((x, cell), &height) in (0..).zip(world.cells.line_mut(y, z)).zip(heights) {
                if y < height {
                    *cell = form.new_cell(first_shade(UVec3::new(x, y, z)));
                }
            }
        }
    }
}
