//! Whatever can be set into a world: by a scene, by an edit, or as the window's stamp.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glam::{IVec3, UVec3};
use zandbak_compute::{Cells, Materials};

use super::Model;
use crate::World;
use crate::formats::mesh::{GLB, GLTF, MeshOptions, OBJ, STL};
use crate::formats::{Format, OpenOptions, npy, reading, vox, zbk};

/// The formats that hold one.
pub const PIECES: &[Format] = &[vox::FORMAT, npy::FORMAT, zbk::FORMAT, OBJ, STL, GLTF, GLB];

/// A file's cells, before they have any world's codes.
pub enum Piece {
    /// Cells that have colours.
    Model(Box<Model>),
    /// A grid's public ids, and where they are from.
    Grid(Cells<u8>, PathBuf),
    /// A save, and where it is from.
    Save(Box<World>, PathBuf),
}

impl Piece {
    /// Reads a file that is to be `role`, such as "a stamp". It must fit on the options' GPU.
    pub fn read(path: &Path, role: &str, how: MeshOptions, options: &OpenOptions) -> Result<Self> {
        let options = &OpenOptions { gpu: options.gpu.clone(), ..OpenOptions::default() };
        Ok(match Format::of_file_among(path, role, PIECES)? {
            format if *format == zbk::FORMAT => {
                Self::Save(zbk::Save::read(path, options)?.world.into(), path.into())
            }
            format if *format == npy::FORMAT && npy::Kind::of(path)? != npy::Kind::Mask => {
                Self::Grid(npy::read_ids(path, options)?, path.into())
            }
            _ => Self::Model(Model::read(path, how, options)?.into()),
        })
    }

    /// The size of its box.
    pub fn size(&self) -> UVec3 {
        match self {
            Self::Model(model) => model.size(),
            Self::Grid(ids, _) => ids.size(),
            Self::Save(world, _) => world.cells.size(),
        }
    }

    /// The model, if it is one.
    pub fn model(&self) -> Option<&Model> {
        if let Self::Model(model) = self { Some(model) } else { None }
    }

    /// Its cells in its own materials or colours, as codes of `materials`.
    pub fn cells(&self, materials: &Materials) -> Result<Cells> {
        const ADVICE: &str = "its materials are not this world's; does it need --materials?";
        match self {
            Self::Model(model) => model.cells(materials, IVec3::ZERO, |_| None, None),
            Self::Grid(ids, path) => npy::encode(ids, path, materials),
            Self::Save(save, path) => reading(path, || {
                // Cells go by id, and users' materials count from the same one in every world.
                for name in save.counts().keys() {
                    let id_in = |materials: &Materials| materials.find(name).ok().map(|it| it.id);
                    ensure!(
                        id_in(materials) == id_in(&save.materials),
                        "it holds `{name}`, and {ADVICE}"
                    );
                }
                let mut world = World::clone(save);
                world.set_materials(materials.clone()).context(ADVICE)?;
                Ok(world.cells)
            }),
        }
    }
}
