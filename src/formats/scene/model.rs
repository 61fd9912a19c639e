//! `[[model]]`: a MagicaVoxel model or a grid, placed in a scene.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::{IVec3, UVec3};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::Cells;
use zandbak_compute::materials::{Color, MaterialState};
use zandbak_compute::random::first_shade;

use super::reader::Reader;
use super::transform::Transform;
use crate::World;
use crate::formats::{Format, OpenOptions, npy, vox};
use crate::text::Name;
use crate::world::building::why_no_stamp;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelTable {
    file: Name,
    #[serde(default)]
    at: IVec3,
    material: Option<Name>,
    /// Materials by palette entry or by colour.
    #[serde(default)]
    palette: BTreeMap<Name, Name>,
}

/// A model's file, once read.
pub enum Loaded {
    Vox(Box<vox::Model>),
    Grid(Cells),
}

impl ModelTable {
    pub fn load(&self, reader: Reader, options: &OpenOptions) -> Result<Loaded> {
        let path = reader.toml.path_to(self.file.get_ref());
        let options = OpenOptions { size: None, ..options.clone() };
        let load = || {
            if *Format::of_file_among(&path, "a model", &[vox::FORMAT, npy::FORMAT])? == vox::FORMAT
            {
                return Ok(Loaded::Vox(vox::Model::read(&path, &options)?.into()));
            }
            ensure!(self.palette.is_empty(), "a grid has no palette");
            Ok(Loaded::Grid(npy::read(&path, reader.materials, &options)?))
        };
        reader.toml.blame(&self.file, load())
    }

    /// The model, if any of it stays in its own colours.
    pub fn colored<'a>(&self, loaded: &'a Loaded) -> Option<&'a vox::Model> {
        match loaded {
            Loaded::Vox(model) if self.material.is_none() => Some(model),
            _ => None,
        }
    }

    pub fn place(
        table: &Spanned<Self>,
        loaded: Loaded,
        world: &mut World,
        reader: Reader,
        world_from_scene: &Transform,
    ) -> Result<()> {
        let keys = table.get_ref();
        let at = world_from_scene.point(keys.at.as_dvec3()).round().as_ivec3();
        let all = keys.material.as_ref().map(|name| reader.form(name)).transpose()?;
        let cells = match loaded {
            Loaded::Vox(model) => {
                let mapped = keys.mapped_entries(&model, reader)?;
                model
                    .into_cells(reader.materials, at, |entry| mapped[usize::from(entry)].or(all))?
            }
            Loaded::Grid(mut cells) => {
                if let Some(form) = all {
                    let air = reader.materials.empty();
                    let filled = (0..).zip(cells.codes_mut()).filter(|(_, cell)| **cell != air);
                    for (index, cell) in filled {
                        *cell = form.new_cell(first_shade(UVec3::X * index));
                    }
                }
                cells
            }
        };
        if let Some(why) = why_no_stamp(&cells, at, world.cells.size()) {
            reader.toml.warn(table.span(), format!("this model {why}"));
        }
        world.stamp(&cells, at);
        Ok(())
    }

    fn mapped_entries<'a>(
        &self,
        model: &vox::Model,
        reader: Reader<'a>,
    ) -> Result<[Option<&'a MaterialState>; 256]> {
        let mut mapped = [None; 256];
        for (key, material) in &self.palette {
            let entries: Vec<u8> = match (key.get_ref().parse(), Color::try_from(key.to_string())) {
                (Ok(slot @ 1..), _) => vec![model.entry_numbered(slot)],
                (_, Ok(Color(color))) if key.get_ref().starts_with('#') => {
                    (1..=u8::MAX).filter(|&entry| model.color(entry) == color).collect()
                }
                _ => Vec::new(),
            };
            if entries.is_empty() {
                let message = format!(
                    "`{key}` is not an entry from 1 to 255, nor a \"#rrggbb\" of the model's"
                );
                return Err(reader.toml.error(key, message));
            }
            for entry in entries {
                mapped[usize::from(entry)] = Some(reader.form(material)?);
            }
        }
        Ok(mapped)
    }
}
