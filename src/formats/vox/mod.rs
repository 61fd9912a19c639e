//! MagicaVoxel scenes. The file's `(x, y, z)` is our `(x, z, -y)`.

mod assemble;
mod chunks;
mod export;
mod graph;
mod matl;
mod teardown;
mod transform;

use std::path::Path;

use anyhow::Result;

use super::model::{self, Model};
use super::{Format, OpenOptions, read_limited, reading};
use graph::Scene;

/// Room for the most voxels, at four bytes each, and for the scene graph.
const MAX_FILE_BYTES: u64 = (1 << 30) + (16 << 20);
/// The most voxels in a scene, counting each instance of a model.
const MAX_VOXELS: usize = 1 << 28;
/// The root attribute in which an export keeps its world's size, and so its empty margins.
const WORLD_SIZE: &str = "_zandbak_size";

pub(crate) const FORMAT: Format = Format {
    name: "a MagicaVoxel model",
    extensions: &["vox"],
    magic: &[b"VOX "],
    read: Some(model::read_world),
    write: Some(export::write),
};

/// What a file's first frame shows.
pub(super) fn read(path: &Path, options: &OpenOptions) -> Result<Model> {
    reading(path, || Model::assemble(&Scene::parse(read_limited(path, MAX_FILE_BYTES)?)?, options))
}
