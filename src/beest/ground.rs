//! The cells that a beest walks on, and the smooth surface that it feels in them.

use glam::{DVec3, IVec3, UVec3};
use zandbak_compute::Phase;
use zandbak_compute::ground::Stream;

/// What a cell is to a beest. The numbers are those of a [`GroundBox`](super::GroundBox)'s cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Air, or another gas.
    Open = Phase::Gas as isize,
    /// Slows whatever is in it.
    Liquid = Phase::Liquid as isize,
    /// Bears weight, and takes footprints.
    Powder = Phase::Powder as isize,
    /// Bears weight.
    Solid = Phase::Solid as isize,
}

impl Footing {
    pub(super) fn from_low_bits(bits: u64) -> Self {
        [Self::Open, Self::Liquid, Self::Powder, Self::Solid][bits as usize & 3]
    }

    pub(super) fn bears_weight(self) -> bool {
        matches!(self, Self::Powder | Self::Solid)
    }
}

/// A world's cells, as a beest needs them.
pub trait Ground {
    /// The size of the whole world.
    fn world_size(&self) -> UVec3;

    /// A cell inside the world.
    fn footing_inside(&self, cell: UVec3) -> Footing;

    /// A height from which every cell is open. It only saves work.
    fn open_from(&self) -> u32 {
        self.world_size().y
    }

    /// Any cell. The world has a solid floor and open sky, and its sides go on as they end.
    fn footing(&self, cell: IVec3) -> Footing {
        let size = self.world_size().as_ivec3();
        match cell.y {
            ..0 => Footing::Solid,
            y if y >= size.y => Footing::Open,
            _ => self.footing_inside(cell.clamp(IVec3::ZERO, size - 1).as_uvec3()),
        }
    }

    /// What is on the move around a cell.
    fn stream_at(&self, _: IVec3) -> Option<Stream> {
        None
    }

    /// The 27 cells around one, at two bits each from the low end: x fastest, then z, then y.
    fn neighbourhood(&self, centre: IVec3) -> u64 {
        gather_neighbourhood(self, centre)
    }
}

pub(super) fn gather_neighbourhood(ground: &(impl Ground + ?Sized), centre: IVec3) -> u64 {
    let cell = |index: i32| centre + IVec3::new(index % 3, index / 9, index / 3 % 3) - 1;
    (0..27).fold(0, |bits, index| bits | (ground.footing(cell(index)) as u64) << (2 * index))
}

/// The ground's surface near a point.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub normal: DVec3,
    /// How far the point is above it; negative inside.
    pub gap: f64,
    pub is_powder: bool,
    /// Whether the point is deep inside, with ground on every side.
    pub is_buried: bool,
}

/// What a point meets: whether it is in a liquid, and the surface, if one is near.
#[derive(Clone, Copy, Default)]
pub(super) struct Feel {
    pub is_wet: bool,
    pub surface: Option<Surface>,
}

/// Feels along the way from `at` to `at + travel`, so that a fast point cannot skip a thin wall.
pub(super) fn feel_along(ground: &impl Ground, at: DVec3, travel: DVec3) -> Feel {
    /// A point feels the ground from one cell away, so strides of less than that miss nothing.
    const STRIDE: f64 = 0.5;
    let mut found = feel(ground, at);
    let strides = (travel.abs().max_element() / STRIDE).floor();
    let mut nearest = found.surface.map_or(f64::INFINITY, |surface| surface.gap);
    for stride in 1..=strides as usize {
        if nearest < STRIDE {
            break;
        }
        let ahead = travel * (stride as f64 / strides);
        if let Some(surface) =
            feel(ground, at + ahead).surface.filter(|surface| surface.gap < nearest)
        {
            nearest = surface.gap;
            let gap = (surface.gap - surface.normal.dot(ahead)).max(0.0);
            found.surface = Some(Surface { gap, is_buried: false, ..surface });
        }
    }
    found
}

/// The surface is where the cells that bear weight, blurred by a quadratic B-spline, are half full.
///
/// That is exactly the face of a flat floor or wall, but a ramp on a stair of cells, whose risers
/// would otherwise trip every foot on a dune. A lone falling grain never reaches a half.
pub(super) fn feel(ground: &impl Ground, at: DVec3) -> Feel {
    const BEARING_BITS: u64 = 0xAAAA_AAAA_AAAA_AAAA;
    const CENTRE_SHIFT: u32 = 2 * 13;
    if at.y >= f64::from(ground.open_from()) + 1.0 {
        return Feel::default();
    }
    let cell = at.floor();
    let bits = ground.neighbourhood(cell.as_ivec3());
    let is_wet = Footing::from_low_bits(bits >> CENTRE_SHIFT) == Footing::Liquid;
    let mut bearing = bits & BEARING_BITS;
    if bearing == 0 {
        return Feel { is_wet, surface: None };
    }

    let t = at - cell;
    let weights = [0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t];
    let slopes = [t - 1.0, 1.0 - 2.0 * t, t];
    let (mut fullness, mut powder, mut gradient) = (0.0, 0.0, DVec3::ZERO);
    while bearing != 0 {
        let index = bearing.trailing_zeros() as usize / 2;
        bearing &= bearing - 1;
        let (x, y, z) = (index % 3, index / 9, index / 3 % 3);
        let (wx, wy, wz) = (weights[x].x, weights[y].y, weights[z].z);
        fullness += wx * wy * wz;
        if Footing::from_low_bits(bits >> (2 * index)) == Footing::Powder {
            powder += wx * wy * wz;
        }
        gradient += DVec3::new(slopes[x].x * wy * wz, wx * slopes[y].y * wz, wx * wy * slopes[z].z);
    }

    let is_powder = powder > fullness / 2.0;
    // The inverse of the blur of a flat floor.
    let gap = match fullness < 0.5 {
        true => 1.0 - (2.0 * fullness).sqrt(),
        false => (2.0 * (1.0 - fullness).max(0.0)).sqrt() - 1.0,
    };
    let normal = match gradient.length() > 1e-6 {
        true => Some(-gradient.normalize()),
        false if gap > 0.0 => return Feel { is_wet, surface: None },
        false => way_out(ground, cell.as_ivec3()),
    };
    let surface =
        Surface { normal: normal.unwrap_or(DVec3::Y), gap, is_powder, is_buried: normal.is_none() };
    Feel { is_wet, surface: Some(surface) }
}

/// The direction of open space from a cell that is only just inside the ground.
fn way_out(ground: &impl Ground, cell: IVec3) -> Option<DVec3> {
    let ways = [IVec3::Y, IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z];
    let is_open = |way: &IVec3| !ground.footing(cell + *way * 3).bears_weight();
    ways.into_iter().find(is_open).map(|way| way.as_dvec3())
}
