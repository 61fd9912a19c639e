//! The whole of a world as ground, for putting a beest down anywhere in it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::UVec3;
use zandbak_compute::{Cells, GpuError, Materials, Phase};

use super::link::GridLink;
use super::sample::Sample;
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

/// The grid on the GPU, read a tile at a time as its cells are asked for.
pub struct LiveGround<'a> {
    link: &'a GridLink,
    tiles: RefCell<BTreeMap<[u32; 3], Result<Sample, GpuError>>>,
}

const TILE: UVec3 = UVec3::new(64, 128, 64);

impl<'a> LiveGround<'a> {
    /// Lends the ground to `act`, and fails if any of it could not be read.
    pub(crate) fn lend<T>(link: &'a GridLink, act: impl FnOnce(&Self) -> T) -> Result<T, GpuError> {
        let ground = Self { link, tiles: RefCell::default() };
        let outcome = act(&ground);
        for tile in ground.tiles.into_inner().into_values() {
            tile?.patch()?;
        }
        Ok(outcome)
    }
}

impl Ground for LiveGround<'_> {
    fn world_size(&self) -> UVec3 {
        self.link.world_size()
    }

    fn footing_inside(&self, cell: UVec3) -> Footing {
        let min = cell / TILE * TILE;
        let read = || self.link.sample([min, (min + TILE).min(self.world_size())]);
        let mut tiles = self.tiles.borrow_mut();
        let patch = tiles
            .entry(min.into())
            .or_insert_with(read)
            .as_ref()
            .ok()
            .and_then(|tile| tile.patch().ok());
        patch.map_or(Footing::Open, |patch| patch.footing_inside(cell))
    }
}
