//! A world's cells on the host, as ground for a beest.

use glam::UVec3;
use zandbak_compute::{Cells, Materials, Phase};

use crate::beest::{Footing, Ground};

/// Cells on the host.
pub struct CellGround<'a> {
    cells: &'a Cells,
    materials: &'a Materials,
}

impl<'a> CellGround<'a> {
    /// The ground of a world that is not running.
    pub fn new(cells: &'a Cells, materials: &'a Materials) -> Self {
        Self { cells, materials }
    }
}

impl Ground for CellGround<'_> {
    fn world_size(&self) -> UVec3 {
        self.cells.size()
    }

    fn footing_inside(&self, cell: UVec3) -> Footing {
        match self.materials.form(self.cells.get(cell)).map(|form| form.traits.phase) {
            Some(Phase::Gas) => Footing::Open,
            Some(Phase::Liquid) => Footing::Liquid,
            Some(Phase::Powder) => Footing::Powder,
            Some(Phase::Solid) | None => Footing::Solid,
        }
    }
}
