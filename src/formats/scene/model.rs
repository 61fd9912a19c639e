//! `[[model]]`, and an edit's `stamp`: a file's cells, set into a world.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::{IVec3, UVec3};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::Cells;
use zandbak_compute::materials::{Color, MaterialState};
use zandbak_compute::random::first_shade;

use super::reader::{Reader, within};
use super::transform::Transform;
use crate::World;
use crate::formats::mesh::{Fit, MAX_WALL, MESHES, MeshOptions, Up};
use crate::formats::model::{Model, Piece};
use crate::formats::{Format, OpenOptions};
use crate::text::{Name, TomlText};
use crate::world::building::why_no_stamp;

/// Two are equal if they say the same, wherever they are written.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelTable {
    file: Name,
    #[serde(default)]
    pub at: IVec3,
    material: Option<Name>,
    /// Materials by palette entry or by colour.
    #[serde(default)]
    palette: BTreeMap<Name, Name>,
    height: Option<Spanned<f64>>,
    up: Option<Up>,
    hollow: Option<Spanned<f64>>,
    inside: Option<Name>,
}

impl ModelTable {
    /// Reads its file, which is to be `role`. A mesh with no `height` fits in the rest of a world of
    /// `size`, where that is known.
    pub fn load(
        &self,
        role: &str,
        toml: &TomlText,
        (size, world_from_scene): (Option<UVec3>, &Transform),
        options: &OpenOptions,
    ) -> Result<Piece> {
        let path = toml.path_to(self.file.get_ref());
        let in_cells =
            |height| Fit::Height(world_from_scene.length(height).round().max(1.0) as u32);
        let at = self.corner(world_from_scene).max(IVec3::ZERO).as_uvec3();
        let room = size.map(|size| Fit::Within(size.saturating_sub(at).max(UVec3::ONE)));
        let fit = within(toml, "height", &self.height, 1.0..=1e6)?.map(in_cells).or(room);
        let wall = within(toml, "hollow", &self.hollow, 1.0..=MAX_WALL.into())?;
        let how = MeshOptions {
            fit: fit.unwrap_or_default(),
            up: self.up,
            wall: wall.map(|wall| wall.ceil() as u32),
        };
        let load = || {
            ensure!(self.inside.is_none() || wall.is_some(), "`inside` needs `hollow`");
            let piece = Piece::read(&path, role, how, options)?;
            ensure!(
                Format::named_by(&path).is_some_and(|format| MESHES.contains(format))
                    || self.height.is_none() && self.up.is_none() && wall.is_none(),
                "`height`, `up` and `hollow` are for meshes, and this is cells already"
            );
            ensure!(self.palette.is_empty() || piece.model().is_some(), "a grid has no palette");
            Ok(piece)
        };
        toml.blame(&self.file, load())
    }

    /// Its low corner in the world.
    pub fn corner(&self, world_from_scene: &Transform) -> IVec3 {
        world_from_scene.point(self.at.as_dvec3()).round().as_ivec3()
    }

    /// Lends the world the colours of those pieces that keep them. Codes may change.
    pub fn lend_colors<'a>(
        loaded: impl IntoIterator<Item = (&'a Self, &'a Piece)>,
        world: &mut World,
    ) -> Result<()> {
        let colored = loaded.into_iter().filter(|(table, _)| table.material.is_none());
        Model::lend_colors(&Vec::from_iter(colored.filter_map(|(_, piece)| piece.model())), world)
    }

    pub fn place(
        table: &Spanned<Self>,
        piece: &Piece,
        world: &mut World,
        reader: Reader,
        world_from_scene: &Transform,
    ) -> Result<()> {
        let at = table.get_ref().corner(world_from_scene);
        let cells = table.get_ref().cells(piece, at, reader)?;
        if let Some(why) = why_no_stamp(&cells, at, world.cells.size()) {
            reader.toml.warn(table.span(), format!("this model {why}"));
        }
        world.stamp(&cells, at);
        Ok(())
    }

    /// The piece in the materials that this names, with the shades of a low corner `at`.
    pub fn cells(&self, piece: &Piece, at: IVec3, reader: Reader) -> Result<Cells> {
        let form = |name: &Option<Name>| name.as_ref().map(|name| reader.form(name)).transpose();
        let all = form(&self.material)?;
        if let Some(model) = piece.model() {
            let mapped = self.mapped_entries(model, reader)?;
            let choose = |entry: u8| mapped[usize::from(entry)].or(all);
            return model.cells(reader.materials, at, choose, form(&self.inside)?);
        }
        let mut cells = reader.toml.blame(&self.file, piece.cells(reader.materials))?;
        if let Some(form) = all {
            let air = reader.materials.empty();
            let filled = (0..).zip(cells.codes_mut()).filter(|(_, cell)| **cell != air);
            for (index, cell) in filled {
                *cell = form.new_cell(first_shade(UVec3::X * index));
            }
        }
        Ok(cells)
    }

    fn mapped_entries<'a>(
        &self,
        model: &Model,
        reader: Reader<'a>,
    ) -> Result<[Option<&'a MaterialState>; 256]> {
        let mut mapped = [None; 256];
        for (key, material) in &self.palette {
            let entries: Vec<u8> = match (key.get_ref().parse(), Color::try_from(key.to_string())) {
                (Ok(slot @ 1..), _) => vec![model.entry_numbered(slot)],
                (_, Ok(Color(color))) if key.get_ref().starts_with('#') => model.entries_of(color),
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
