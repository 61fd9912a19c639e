//! A bound on the work that a few lines of a scene can ask for, by rings and groups.

use anyhow::{Result, ensure};
use glam::UVec3;

use super::fill::Fill;
use super::transform::Transform;

/// The cells that copies may span, or as many as this many worlds if that is more.
const MOST_CELLS: u64 = 1 << 29;
const MOST_WORLDS: u64 = 4;

pub struct Budget {
    size: UVec3,
    spent: u64,
}

impl Budget {
    pub fn for_world(size: UVec3) -> Self {
        Self { size, spent: 0 }
    }

    /// Counts a fill that is about to be painted in each of these places. Its first copy is free.
    pub fn spend(&mut self, fill: &Fill, places: &[Transform]) -> Result<()> {
        let limit = MOST_CELLS.max(MOST_WORLDS * self.size.as_u64vec3().element_product());
        for cost in fill.costs(places, self.size).skip(1) {
            self.spent += cost;
            ensure!(
                self.spent <= limit,
                "there are too many copies to build: those of a scene's rings and groups may span \
                 {limit} cells in all, so use fewer or smaller ones"
            );
        }
        Ok(())
    }
}
