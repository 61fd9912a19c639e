//! The voxeliser. Its cost follows the mesh's surface, and a sixty-fourth of its volume.

mod bits;
mod colors;
mod rays;
mod shell;
mod solid;

use anyhow::{Result, ensure};
use glam::UVec3;
use zandbak_compute::Cells;

use super::Mesh;
use crate::formats::model::Model;
use crate::world::building::lines;
use bits::Bits;
use rays::Lattice;

/// The most faces of cells that a mesh's triangles may cover, and the most cells that their edges run.
const MAX_AREA: f64 = (1 << 25) as f64;
const MAX_LENGTH: f64 = (1 << 30) as f64;

/// The cells of a mesh that has been fitted to a box of this size.
pub fn model_of(mesh: &Mesh, size: UVec3, wall: Option<u32>) -> Result<Model> {
    check_work(mesh)?;
    let lattice = Lattice::centres(size);
    let mut filled = solid::of(mesh, lattice);
    let mut cavity = None;
    if let Some(wall) = wall {
        let shell = shell::of(mesh, size, &filled, wall);
        cavity = Some(cells_of(&filled.combined(&shell, |solid, shell| solid & !shell), size));
        filled = shell;
    }
    ensure!(filled.count() > 0, "at a size of {size}, it is too thin to fill any cell");
    let mut entries = cells_of(&filled, size);
    let palette = colors::apply(mesh, lattice, &filled, &mut entries);
    Ok(Model { cavity, ..Model::new(entries, palette) })
}

fn check_work(mesh: &Mesh) -> Result<()> {
    let (mut area, mut length) = (0.0, 0.0);
    for [a, b, c] in mesh.triangles.iter().map(|triangle| mesh.corners(triangle)) {
        area += (b - a).cross(c - a).abs().element_sum() / 2.0;
        length += (a.max(b).max(c) - a.min(b).min(c)).element_sum();
    }
    ensure!(
        area <= MAX_AREA && length <= MAX_LENGTH,
        "it is too large at this size: its triangles cover {area:.0} faces of cells and span \
         {length:.0} cells, and the limits are {MAX_AREA} and {MAX_LENGTH}; make it smaller"
    );
    Ok(())
}

/// 1 for each cell of the set and 0 for the others, without the margin.
fn cells_of(bits: &Bits, size: UVec3) -> Cells<u8> {
    let mut cells = Cells::filled(size, 0);
    for (y, z) in lines(size) {
        let words = bits.line(y + 1, z + 1);
        for (at, run) in cells.line_mut(y, z).chunks_mut(64).enumerate() {
            match words[at] >> 1 | words.get(at + 1).map_or(0, |next| next << 63) {
                0 => {}
                u64::MAX => run.fill(1),
                word => (0..).zip(run).for_each(|(x, cell)| *cell = (word >> x & 1 == 1).into()),
            }
        }
    }
    cells
}
