//! A likeness of a stamp, as upright rods in its colours, which the renderer can draw anywhere.

use glam::{UVec3, Vec3};

use crate::{Cells, Materials, Rod, RodFinish};

/// A larger stamp is shown in blocks of several cells, so that the rods stay few.
const MOST_BLOCKS_A_SIDE: u32 = 28;
/// Of a block's side. Neighbours then overlap a little.
const ROD_RADIUS: f32 = 0.6;

/// With the stamp's low corner at the origin.
pub fn rods_of(cells: &Cells, materials: &Materials) -> Vec<Rod> {
    let (side, air) = (cells.size().max_element().div_ceil(MOST_BLOCKS_A_SIDE), materials.empty());
    let mut blocks = Cells::filled(cells.size().map(|length| length.div_ceil(side)), air);
    for (cell, code) in cells.iter().filter(|&(_, code)| code != air) {
        blocks.set(cell / side, code);
    }
    let mut rods = Vec::new();
    let size = blocks.size();
    for (x, z) in (0..size.x).flat_map(|x| (0..size.z).map(move |z| (x, z))) {
        let column: Vec<_> = (0..size.y).map(|y| (y, blocks.get(UVec3::new(x, y, z)))).collect();
        for run in column.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != air) {
            let ((y, code), side) = (run[0], side as f32);
            let from = (UVec3::new(x, y, z).as_vec3() + 0.5) * side;
            rods.push(Rod {
                from,
                // A rod has round ends, and needs some length to have a direction.
                to: from + Vec3::Y * (run.len() as f32 - 0.9) * side,
                radius: ROD_RADIUS * side,
                color: materials.color(code),
                finish: RodFinish::Matt,
            });
        }
    }
    rods
}
