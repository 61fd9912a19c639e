//! Telling what another rasteriser does to a frame from what a fault does.
//!
//! Drivers snap corners to different fractions of a pixel, so edges and glints move by up to one
//! pixel, and a few cracks open between quads. A value that the other frame has within a pixel of
//! the same place is such a shift. A shadow's edge moves by a texel of its map, which is several
//! pixels, so a slight change of shade beside a stronger one is a shift too. The rest of a difference is *stray*.

use glam::UVec2;

/// The share of a shift that still counts. It is what fails one texture in place of another.
const SHIFT_WEIGHT: f32 = 0.2;
/// A stray value that is this small is shading, and not a pixel from nowhere.
const FAINT: f32 = 0.125;
/// The most that one texel of a filtered shadow changes a colour by.
const SLIGHT_SHADE: f32 = 0.2;

/// One frame: `N` values for each pixel, in units in which an error of 1 is as bad as any.
#[derive(Clone, Copy)]
pub struct Pixels<'a, const N: usize> {
    pub size: UVec2,
    /// Half as far as a shadow's edge may move, or 0 where there are no shadows.
    pub shadow_step: u32,
    pub at: &'a dyn Fn(UVec2) -> [f32; N],
}

/// The difference between two frames, at one pixel.
pub struct Split<const N: usize> {
    /// From the first frame to the second, as far as it counts towards a patch.
    pub change: [f32; N],
    /// The square of its stray part, from 0 to 1, unless that is faint.
    pub stray: f32,
}

pub fn split<const N: usize>(a: Pixels<N>, b: Pixels<N>, pixel: UVec2) -> Split<N> {
    let (from, to) = ((a.at)(pixel), (b.at)(pixel));
    if from == to {
        return Split { change: [0.0; N], stray: 0.0 };
    }
    let stray = stray_part(a, b, pixel);
    let size = magnitude(stray);
    let is_alike =
        |&other: &UVec2| other != pixel && magnitude(stray_part(a, b, other)) > size / 4.0;
    // A lone one is left to the count over the whole frame: cracks come in rows, along an edge.
    let is_lone = size > FAINT && around(pixel, a.size).filter(is_alike).nth(1).is_none();
    let change = std::array::from_fn(|channel| {
        let whole = difference(from[channel], to[channel]);
        let stray = if is_lone { 0.0 } else { stray[channel] };
        stray + SHIFT_WEIGHT * (whole - stray)
    });
    Split { change, stray: if size > FAINT { size * size } else { 0.0 } }
}

fn stray_part<const N: usize>(a: Pixels<N>, b: Pixels<N>, pixel: UVec2) -> [f32; N] {
    let (appeared, vanished) = (excess(b, a, pixel), excess(a, b, pixel).map(|by| -by));
    let stray = if magnitude(appeared) >= magnitude(vanished) { appeared } else { vanished };
    if magnitude(stray) > 0.0 && is_moved_shadow(a, b, pixel) { [0.0; N] } else { stray }
}

/// How far a pixel of `frame` is outside the range of those around it in `other`.
fn excess<const N: usize>(frame: Pixels<N>, other: Pixels<N>, pixel: UVec2) -> [f32; N] {
    let (values, [low, high]) = ((frame.at)(pixel), range(other, around(pixel, other.size)));
    std::array::from_fn(|at| difference(values[at].max(low[at]).min(high[at]), values[at]))
}

/// Whether a pixel is only a little lighter or darker, where both frames have twice that contrast.
fn is_moved_shadow<const N: usize>(a: Pixels<N>, b: Pixels<N>, pixel: UVec2) -> bool {
    const ROUNDING: f32 = 3.0 / 255.0;
    let change = differences((a.at)(pixel), (b.at)(pixel));
    let is_shade =
        |sign: f32| change.iter().all(|by| (-ROUNDING..=SLIGHT_SHADE).contains(&(sign * by)));
    let has_edge = |frame: Pixels<N>| {
        let step = frame.shadow_step;
        let place = |at: UVec2| (pixel + at * step).saturating_sub(UVec2::splat(2 * step));
        let lattice = within(UVec2::ZERO, UVec2::splat(5)).map(place);
        let [low, high] = range(frame, lattice.map(|at| at.min(frame.size - 1)));
        magnitude(differences(low, high)) >= 2.0 * magnitude(change)
    };
    a.shadow_step > 0 && (is_shade(1.0) || is_shade(-1.0)) && has_edge(a) && has_edge(b)
}

/// The lowest and the highest values of some pixels.
fn range<const N: usize>(frame: Pixels<N>, pixels: impl Iterator<Item = UVec2>) -> [[f32; N]; 2] {
    let (mut low, mut high) = ([f32::INFINITY; N], [f32::NEG_INFINITY; N]);
    for values in pixels.map(frame.at) {
        low = std::array::from_fn(|at| low[at].min(values[at]));
        high = std::array::from_fn(|at| high[at].max(values[at]));
    }
    [low, high]
}

fn differences<const N: usize>(from: [f32; N], to: [f32; N]) -> [f32; N] {
    std::array::from_fn(|at| difference(from[at], to[at]))
}

/// From -1 to 1. The sky's infinite depths are equal, and NaN is as wrong as can be.
fn difference(from: f32, to: f32) -> f32 {
    match to - from {
        _ if from == to => 0.0,
        by if by.is_nan() => 1.0,
        by => by.clamp(-1.0, 1.0),
    }
}

fn magnitude<const N: usize>(values: [f32; N]) -> f32 {
    values.into_iter().map(f32::abs).fold(0.0, f32::max)
}

/// A pixel, and those that touch it.
fn around(pixel: UVec2, size: UVec2) -> impl Iterator<Item = UVec2> {
    within(pixel.saturating_sub(UVec2::ONE), (pixel + 2).min(size))
}

/// The pixels of a rectangle, row by row.
pub fn within(min: UVec2, max: UVec2) -> impl Iterator<Item = UVec2> + Clone {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| UVec2::new(x, y)))
}
