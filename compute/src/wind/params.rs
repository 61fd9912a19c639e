//! The wind of one tick, as the passes need it.

use glam::{IVec2, Vec2, Vec2Swizzles, Vec3Swizzles};

use super::{AIR_PERIOD, DUNE_PERIOD};
use crate::flight::in_speed_units;
use crate::random::{hash, salt};
use crate::units::CELL_A_TICK;
use crate::wgsl_struct;

/// The wind, in m/s, in which a gas never steps upwind within its block. What is more blows it along.
pub(crate) const FULL_LEAN: f32 = 6.0;

/// The real flux over level sand, in cells squared a tick, for each m²/s² by which the square of the
/// wind passes that of the threshold. At 16 m/s that is 0.08 kg a second for each metre of width.
const REAL_FLUX: f32 = 1.74e-6;
/// Eddies, which seed the ridges of a level bed, last this long.
const EDDY_TICKS: u64 = 256;
/// The tangent of the widest angle between the wind and the way along which grains are dealt.
const STRAY: f32 = 0.3;
/// The passes' 1.
const ONE: f32 = 65_536.0;

/// The wind on one tick. Velocities are along `x` and `z`, in m/s.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wind {
    /// With its gusts.
    pub velocity: Vec2,
    /// Without them. It decides which powders drift, so that a gust wakes nothing.
    pub mean: Vec2,
    /// How many times as fast as real ones the dunes move.
    pub speedup: f32,
}

wgsl_struct! {
    pub(crate) struct WindParams {
        /// In a flyer's units.
        velocity: IVec2,
        /// The cells that it goes in a step of the air: at random, up to twice their mean.
        blown: IVec2,
        /// The step along an axis that is nearest to its mean.
        heading: IVec2,
        /// The same for the way along which grains are dealt, which strays from it.
        stray_heading: IVec2,
        /// How far each goes along the other axis for such a step.
        slant: i32,
        stray_slant: i32,
        /// The inverse of the distance that the wind goes in one.
        per_step: i32,
        /// `in_steps`. The mean is 0 if dunes stand still.
        speed: i32,
        mean_speed: i32,
        /// The flux along a line in a step of the dunes, for 16 m²/s².
        flux: i32,
        /// Out of 256, for a gas to be blown on such a step.
        gas_chance: u32,
        eddies: u32,
    }
}

/// A speed in m/s, as the passes compare it with a threshold: in twelve bits.
pub(super) fn in_steps(speed: f64) -> i32 {
    (speed * 32.0).round().clamp(1.0, 4_095.0) as i32
}

/// The step along an axis that is nearest to `way`.
fn heading_of(way: Vec2) -> Vec2 {
    let axis = if way.x.abs() >= way.y.abs() { Vec2::X } else { Vec2::Y };
    if way.dot(axis) < 0.0 { -axis } else { axis }
}

/// How far `way` goes along the other axis for each step along `heading`.
fn slant_of(way: Vec2, heading: Vec2) -> f32 {
    (way.dot(heading.abs().yx()) / way.dot(heading).max(1e-3)).clamp(-1.5, 1.5)
}

impl Wind {
    pub(crate) fn params(&self, seed: u64, index: u64) -> WindParams {
        let Self { velocity, mean, speedup } = *self;
        // It is turned, and may take the other axis, or a slanting wind would favour one horn of a dune.
        let turn = STRAY * ((hash(!salt(seed, index)) >> 16) as f32 / (ONE / 2.0) - 1.0);
        let stray = velocity.rotate(Vec2::new(1.0, turn));
        let (heading, stray_heading) = (heading_of(mean), heading_of(stray));
        let slant = slant_of(velocity, heading);
        let per_step = Vec2::new(1.0, slant).length_recip();

        let in_cells = velocity / CELL_A_TICK as f32;
        let dither = hash(salt(seed, index));
        let dither = Vec2::new((dither >> 16) as f32, (dither & 0xffff) as f32) / ONE;
        // With one length, a stream would be blown into copies of itself.
        let stretch = (salt(!seed, index) >> 16) as f32 / (ONE / 2.0);
        let flux = 16.0 * REAL_FLUX * speedup * DUNE_PERIOD as f32 * per_step;
        WindParams {
            velocity: in_speed_units(velocity.as_dvec2().extend(0.0)).xy(),
            blown: (in_cells * AIR_PERIOD as f32 * stretch + dither).floor().as_ivec2(),
            heading: heading.as_ivec2(),
            stray_heading: stray_heading.as_ivec2(),
            slant: (slant * ONE) as i32,
            stray_slant: (slant_of(stray, stray_heading) * ONE) as i32,
            per_step: (per_step * ONE) as i32,
            speed: in_steps(velocity.length().into()),
            mean_speed: if speedup > 0.0 { in_steps(mean.length().into()) } else { 0 },
            flux: (flux * ONE) as i32,
            gas_chance: (256.0 * (1.0 - FULL_LEAN / mean.length().max(FULL_LEAN))) as u32,
            eddies: salt(seed, index / EDDY_TICKS),
        }
    }
}
