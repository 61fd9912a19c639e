//! Which faces a world shows, worked out cell by cell from its public ids.

use glam::IVec3;
use zandbak::{Phase, World};

/// From a cell to its neighbour on each side.
pub const STEPS: [IVec3; 6] =
    [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

pub struct Visible<'a> {
    world: &'a World,
    ids: [u8; 256],
    /// By id: 0 for opaque, 1 for see-through, and none for a gas.
    layers: [Option<usize>; 256],
    /// What is past these counts as air.
    pub shown: (IVec3, IVec3),
}

impl<'a> Visible<'a> {
    pub fn new(world: &'a World) -> Self {
        let layers = std::array::from_fn(|id| {
            let traits = &world.materials.get(id as u8)?.base;
            (traits.phase != Phase::Gas).then_some(usize::from(traits.opacity < 1.0))
        });
        let shown = (IVec3::ZERO, world.cells.size().as_ivec3());
        Self { world, ids: world.materials.ids(), layers, shown }
    }

    pub fn layer(&self, cell: IVec3) -> Option<usize> {
        self.layers[usize::from(self.id(cell))]
    }

    /// The layer of the face on that side of a cell, if it shows one.
    pub fn face(&self, cell: IVec3, side: usize) -> Option<usize> {
        let next = cell + STEPS[side];
        self.layer(cell).filter(|_| self.layer(next) != Some(0) && self.id(next) != self.id(cell))
    }

    fn id(&self, cell: IVec3) -> u8 {
        let is_shown = cell.cmpge(self.shown.0).all() && cell.cmplt(self.shown.1).all();
        if is_shown { self.ids[usize::from(self.world.cells.get(cell.as_uvec3()))] } else { 0 }
    }
}
