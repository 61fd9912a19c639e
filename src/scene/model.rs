//! `[[model]]`: a MagicaVoxel model or a grid, placed in a scene.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use glam::{IVec3, UVec3};
use serde::Deserialize;
use zandbak_compute::Cells;
use zandbak_compute::materials::{Color, Form};
use zandbak_compute::random::first_shade;

use super::reader::{Name, Reader};
use super::shapes::Frame;
use crate::World;
use crate::formats::{self, Format, OpenOptions, npy, vox};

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
    pub fn load(&self, reader: Reader, folder: &Path, options: &OpenOptions) -> Result<Loaded> {
        let path = super::beside(folder, &self.file);
        let options = OpenOptions { size: None, ..options.clone() };
        let load = || {
            let format = Format::of_file(&path)?;
            match formats::extension(&path).as_str() {
                "vox" => Ok(Loaded::Vox(vox::Model::read(&path, &options)?.into())),
                "npy" if !self.palette.is_empty() => bail!("a grid has no palette"),
                "npy" => Ok(Loaded::Grid(npy::read(&path, reader.materials, &options)?)),
                _ => bail!("a model is a .vox or a .npy file, and this is {}", format.name),
            }
        };
        reader.blame(&self.file, load())
    }

    /// The model, if any of it stays in its own colours.
    pub fn colored<'a>(&self, loaded: &'a Loaded) -> Option<&'a vox::Model> {
        match loaded {
            Loaded::Vox(model) if self.material.is_none() => Some(model),
            _ => None,
        }
    }

    pub fn place(
        &self,
        loaded: Loaded,
        world: &mut World,
        reader: Reader,
        frame: &Frame,
    ) -> Result<()> {
        let at = frame.point(self.at.as_dvec3()).round().as_ivec3();
        let all = self.material.as_ref().map(|name| reader.form(name)).transpose()?;
        let cells = match loaded {
            Loaded::Vox(model) => {
                let mapped = self.mapped_entries(&model, reader)?;
                model
                    .into_cells(reader.materials, at, |entry| mapped[usize::from(entry)].or(all))?
            }
            Loaded::Grid(mut cells) => {
                if let Some(form) = all {
                    let air = reader.materials.empty();
                    for (at, cell) in (0..).zip(cells.codes_mut()).filter(|(_, cell)| **cell != air)
                    {
                        *cell = form.new_cell(first_shade(UVec3::X * at));
                    }
                }
                cells
            }
        };
        stamp(world, &cells, at);
        Ok(())
    }

    fn mapped_entries<'a>(
        &self,
        model: &vox::Model,
        reader: Reader<'a>,
    ) -> Result<[Option<&'a Form>; 256]> {
        let mut mapped = [None; 256];
        for (key, material) in &self.palette {
            let entries: Vec<u8> = match (key.get_ref().parse(), Color::try_from(key.to_string())) {
                (Ok(entry @ 1..), _) => vec![entry],
                (_, Ok(Color(color))) if key.get_ref().starts_with('#') => {
                    (1..=u8::MAX).filter(|&entry| model.color(entry) == color).collect()
                }
                _ => Vec::new(),
            };
            if entries.is_empty() {
                let message = format!(
                    "`{key}` is not an entry from 1 to 255, nor a \"#rrggbb\" of the model's"
                );
                return Err(reader.error(key, message));
            }
            for entry in entries {
                mapped[usize::from(entry)] = Some(reader.form(material)?);
            }
        }
        Ok(mapped)
    }
}

/// Copies in those of `cells` that are not air, with their low corner `at`, as far as they fit.
pub fn stamp(world: &mut World, cells: &Cells, at: IVec3) {
    let (at, air) = (at.as_i64vec3(), world.materials.empty());
    let min = at.max(glam::I64Vec3::ZERO);
    let max = (at + cells.size().as_i64vec3()).min(world.cells.size().as_i64vec3());
    if min.cmpge(max).any() {
        return;
    }
    for (y, z) in (min.y..max.y).flat_map(|y| (min.z..max.z).map(move |z| (y, z))) {
        let from = &cells.line((y - at.y) as u32, (z - at.z) as u32)[(min.x - at.x) as usize..];
        let to = &mut world.cells.line_mut(y as u32, z as u32)[min.x as usize..];
        to.iter_mut()
            .zip(from)
            .filter(|(_, code)| **code != air)
            .for_each(|(to, from)| *to = *from);
    }
}
