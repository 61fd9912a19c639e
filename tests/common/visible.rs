//! Which faces a world shows, worked out cell by cell from its public ids.

use glam::IVec3;
use zandbak::{Phase, World};
use zandbak_compute::materials::CODES;

/// From a cell to its neighbour on each side.
pub const STEPS: [IVec3; 6] =
    [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

pub struct Visible<'a> {
    world: &'a World,
    ids: [u8; CODES],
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

    /// Every visible face is covered once, by a quad of its layer, and nothing else is.
    pub fn assert_covered_by(&self, quads: Vec<[u16; 8]>) {
        let (world, size) = (self.world, self.world.cells.size().as_ivec3());
        let index = |cell: IVec3| (cell.x + size.x * (cell.z + size.z * cell.y)) as usize;
        let mut covered = vec![0_u8; world.cells.codes().len()];
        assert!(quads.is_sorted());
        for quad in quads {
            let [x, y, z, dx, dy, dz, side, layer] = quad.map(i32::from);
            for at in 0..dx * dy * dz {
                let cell = IVec3::new(x + at % dx, y + at / dx % dy, z + at / dx / dy);
                assert_eq!(self.face(cell, side as usize), Some(layer as usize), "{quad:?}");
                assert_eq!(covered[index(cell)] >> side & 1, 0, "{quad:?} overlaps another");
                covered[index(cell)] |= 1 << side;
            }
        }
        for (cell, _) in world.cells.iter() {
            let cell = cell.as_ivec3();
            let sides = (0..6).map(|side| u8::from(self.face(cell, side).is_some()) << side);
            assert_eq!(covered[index(cell)], sides.sum::<u8>(), "the sides of {cell}");
        }
    }

    fn id(&self, cell: IVec3) -> u8 {
        let is_shown = cell.cmpge(self.shown.0).all() && cell.cmplt(self.shown.1).all();
        if is_shown { self.ids[usize::from(self.world.cells.get(cell.as_uvec3()))] } else { 0 }
    }
}
