//! How different two frames look.
//!
//! The score is the worse of two measures. The mean error of the worst 8x8 patch finds a small wrong
//! area, which a mean over the frame would hide. The sum of [`strays`] finds scattered wrong pixels,
//! of which no patch holds enough.

mod strays;

use std::fmt;

use anyhow::{Result, ensure};
use glam::UVec2;
use image::{DynamicImage, RgbImage};
use nv_flip::{FlipImageFloat, FlipImageRgb8};
use serde::Serialize;

use strays::{Pixels, within};

/// The score up to which two frames count as the same.
pub const DEFAULT_TOLERANCE: f32 = 0.15;

const PATCH_PIXELS: u32 = 8;
/// The number of cracks and the width of a shadow's texel follow a frame's side, down to this.
const LEAST_SIDE_PIXELS: f32 = 240.0;
/// Every crack is a whole error in depth, and about a quarter of one in colour.
const STRAY_COLOR_WEIGHT: f32 = 4.0;
/// The score of a difference that is too fine to measure, which a tolerance of 0 must still fail.
const LEAST_SCORE: f32 = 1e-6;

/// The difference between two frames of one size.
#[derive(Clone, Debug, Serialize)]
pub struct FrameDiff {
    /// From 0 to 1, and 0 only if every sample is the same.
    pub score: f32,
    /// The mean error in the worst 8x8 patch.
    pub patch: f32,
    /// That patch's top left pixel.
    pub worst_at: UVec2,
    /// The measure of the pixels that no shift of one pixel explains.
    pub strays: f32,
    /// How many pixels differ at all.
    pub pixels: usize,
    /// The mean error of the whole frame.
    pub mean: f32,
    #[serde(skip)]
    size: UVec2,
    #[serde(skip)]
    errors: Vec<f32>,
}

impl FrameDiff {
    /// Compares two frames' colours.
    pub fn of_colors(a: &RgbImage, b: &RgbImage) -> Result<Self> {
        Self::of_images(a.clone().into(), b.clone().into())
    }

    /// Compares images of any kind: their colours by NVIDIA's FLIP, and their alpha as it is.
    pub fn of_images(a: DynamicImage, b: DynamicImage) -> Result<Self> {
        let size = same_size([a.width(), a.height()].into(), [b.width(), b.height()].into())?;
        // Floats can differ by less than 16 bits show.
        let is_unequal = a.color() == b.color() && a.as_bytes() != b.as_bytes();
        let [a, b] = [a, b].map(DynamicImage::into_rgba16);
        let changed = within(UVec2::ZERO, size).filter(|at| a[(*at).into()] != b[(*at).into()]);
        let pixels = changed.clone().count().max(is_unequal.into());
        let mut errors = vec![0.0; size.element_product() as usize];
        let Some((min, max)) = reach_of_flip(changed, size) else {
            return Ok(Self::of_errors(size, errors, 0.0, pixels));
        };
        let [a, b] = [&a, &b].map(|image| {
            |at: UVec2| image[at.into()].0.map(|sample| f32::from(sample) / f32::from(u16::MAX))
        });
        let shadow_step = (side(size) / LEAST_SIDE_PIXELS) as u32;
        let frames = [Pixels { size, shadow_step, at: &a }, Pixels { size, shadow_step, at: &b }];
        let (mut before, mut after, mut strays) = (Vec::new(), Vec::new(), 0.0);
        for pixel in within(min, max) {
            let split = strays::split(frames[0], frames[1], pixel);
            for (value, change) in a(pixel).into_iter().zip(split.change).take(3) {
                before.push((value * 255.0).round() as u8);
                after.push(((value + change) * 255.0).round() as u8);
            }
            errors[index(pixel, size)] = split.change[3].abs();
            strays += STRAY_COLOR_WEIGHT * split.stray;
        }
        let [before, after] = [before, after]
            .map(|bytes| FlipImageRgb8::with_data(max.x - min.x, max.y - min.y, &bytes));
        let flip = nv_flip::flip(before, after, nv_flip::DEFAULT_PIXELS_PER_DEGREE).to_vec();
        for (pixel, flip) in within(min, max).zip(flip) {
            let error = &mut errors[index(pixel, size)];
            *error = error.max(flip);
        }
        Ok(Self::of_errors(size, errors, strays, pixels))
    }

    /// Compares depths, each with its size. A pixel's error is its difference in cells, up to 1.
    pub fn of_depths(a: (UVec2, &[f32]), b: (UVec2, &[f32])) -> Result<Self> {
        let size = same_size(a.0, b.0)?;
        let pixels = a.1.iter().zip(b.1).filter(|(a, b)| a != b).count();
        let [a, b] = [a.1, b.1].map(|depths| move |at: UVec2| [depths[index(at, size)]]);
        let [a, b] = [&a, &b].map(|at| Pixels { size, shadow_step: 0, at });
        let mut strays = 0.0;
        let error = |pixel| {
            let split = strays::split(a, b, pixel);
            strays += split.stray;
            split.change[0].abs()
        };
        let errors = within(UVec2::ZERO, size).map(error).collect();
        Ok(Self::of_errors(size, errors, strays, pixels))
    }

    /// A picture of the errors, from black through purple to yellow.
    pub fn heat_map(&self) -> RgbImage {
        let UVec2 { x: width, y: height } = self.size;
        let errors = FlipImageFloat::with_data(width, height, &self.errors);
        let colors = errors.apply_color_lut(&nv_flip::magma_lut()).to_vec();
        RgbImage::from_raw(width, height, colors).unwrap_or_default()
    }

    fn of_errors(size: UVec2, errors: Vec<f32>, strays: f32, pixels: usize) -> Self {
        let (patch, worst_at) = worst_patch(size, &errors);
        let strays = (strays / side(size)).min(1.0);
        let score = patch.max(strays).max(if pixels > 0 { LEAST_SCORE } else { 0.0 });
        let total: f64 = errors.iter().copied().map(f64::from).sum();
        let mean = (total / errors.len().max(1) as f64) as f32;
        Self { score, patch, worst_at, strays, pixels, mean, size, errors }
    }
}

impl fmt::Display for FrameDiff {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { score, patch, worst_at, strays, pixels, mean, .. } = self;
        if strays > patch {
            write!(out, "score {score:.3} from scattered pixels")?;
        } else {
            write!(out, "score {score:.3} in the patch at pixel {worst_at}")?;
        }
        write!(out, ", mean {mean:.4}, pixels that differ: {pixels}")
    }
}

/// The side of a square of this area.
fn side(size: UVec2) -> f32 {
    (size.element_product() as f32).sqrt().max(LEAST_SIDE_PIXELS)
}

fn index(pixel: UVec2, size: UVec2) -> usize {
    (pixel.y * size.x + pixel.x) as usize
}

fn same_size(a: UVec2, b: UVec2) -> Result<UVec2> {
    ensure!(a == b, "the sizes differ: {}x{} and {}x{}", a.x, a.y, b.x, b.y);
    Ok(a)
}

/// The highest mean error of any patch, and that patch's top left pixel.
fn worst_patch(size: UVec2, errors: &[f32]) -> (f32, UVec2) {
    let patch = size.min(UVec2::splat(PATCH_PIXELS)).max(UVec2::ONE);
    let across = (size.x + 1 - patch.x) as usize;
    let row_sums: Vec<f32> = errors
        .chunks(size.x.max(1) as usize)
        .flat_map(|row| row.windows(patch.x as usize).map(|run| run.iter().sum::<f32>()))
        .collect();
    let (mut worst, mut worst_at) = (0.0, UVec2::ZERO);
    for at in 0..across * (size.y + 1 - patch.y) as usize {
        let sum: f32 = (0..patch.y as usize).map(|row| row_sums[at + row * across]).sum();
        if sum > worst {
            (worst, worst_at) = (sum, UVec2::new((at % across) as u32, (at / across) as u32));
        }
    }
    (worst / patch.element_product() as f32, worst_at)
}

/// A rectangle round some pixels, with all that FLIP's filters reach from them. FLIP is slow, and is
/// zero everywhere else.
fn reach_of_flip(pixels: impl Iterator<Item = UVec2>, size: UVec2) -> Option<(UVec2, UVec2)> {
    const MARGIN: UVec2 = UVec2::splat(24);
    let (min, max) =
        pixels.map(|at| (at, at)).reduce(|(min, max), (at, _)| (min.min(at), max.max(at)))?;
    Some((min.saturating_sub(MARGIN), (max + MARGIN).min(size)))
}
