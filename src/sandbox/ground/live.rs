//! The whole of a world as ground, for putting a beest down anywhere in it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::UVec3;
use zandbak_compute::GpuError;

use super::link::GridLink;
use crate::beest::{Footing, Ground, GroundBox};

/// The grid on the GPU, read a tile at a time as its cells are asked for.
pub struct LiveGround<'a> {
    link: &'a GridLink,
    tiles: RefCell<BTreeMap<[u32; 3], Tile>>,
}

type Tile = Result<Arc<GroundBox>, GpuError>;

const TILE: UVec3 = UVec3::new(64, 128, 64);

impl<'a> LiveGround<'a> {
    /// Lends the ground to `act`, and fails if any of it could not be read.
    pub(in crate::sandbox) fn lend<T>(
        link: &'a GridLink,
        act: impl FnOnce(&Self) -> T,
    ) -> Result<T, GpuError> {
        let ground = Self { link, tiles: RefCell::default() };
        let outcome = act(&ground);
        for tile in ground.tiles.into_inner().into_values() {
            tile?;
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
        let tile = tiles.entry(min.into()).or_insert_with(read);
        tile.as_ref().map_or(Footing::Open, |tile| tile.footing_inside(cell))
    }
}
