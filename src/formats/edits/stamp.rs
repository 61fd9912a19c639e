//! The file of a stamp: a save or a grid.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use zandbak_compute::{Cells, Materials};

use crate::formats::{Format, OpenOptions, npy, reading, zbk};

/// Reads its cells as codes of `materials`.
pub fn read(path: &Path, materials: &Materials) -> Result<Cells> {
    const ADVICE: &str = "its materials are not this world's; does it need --materials?";
    let options = OpenOptions::default();
    if *Format::of_file_among(path, "a stamp", &[zbk::FORMAT, npy::FORMAT])? == npy::FORMAT {
        return npy::read(path, materials, &options);
    }
    let mut world = zbk::Save::read(path, &options)?.world;
    reading(path, || {
        // Cells go by id, and users' materials count from the same one in every world.
        for name in world.counts().keys() {
            let id_in = |materials: &Materials| materials.find(name).ok().map(|found| found.id);
            ensure!(id_in(materials) == id_in(&world.materials), "it holds `{name}`, and {ADVICE}");
        }
        world.set_materials(materials.clone()).context(ADVICE)?;
        Ok(world.cells)
    })
}
