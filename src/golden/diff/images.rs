//! How different two frames look.
//!
//! The score is the mean error of the worst 8x8 patch. A mean over the whole frame would hide a
//! small wrong patch, and a maximum would fail on one pixel that another driver rounds differently.

use std::fmt;

use anyhow::{Result, ensure};
use glam::UVec2;
use image::{RgbImage, imageops};
use nv_flip::{FlipImageFloat, FlipImageRgb8};
use serde::Serialize;

/// The score up to which two frames count as the same.
pub const DEFAULT_TOLERANCE: f32 = 0.15;

const PATCH_PIXELS: u32 = 8;

/// The difference between two frames of one size.
#[derive(Clone, Debug, Serialize)]
pub struct FrameDiff {
    /// The mean error in the worst 8x8 patch, from 0 to 1.
    pub score: f32,
    /// That patch's top left pixel.
    pub worst_at: UVec2,
    /// The mean error of the whole frame.
    pub mean: f32,
    #[serde(skip)]
    size: UVec2,
    #[serde(skip)]
    errors: Vec<f32>,
}

impl FrameDiff {
    /// Compares colours, by NVIDIA's FLIP.
    pub fn of_colors(a: &RgbImage, b: &RgbImage) -> Result<Self> {
        let size = same_size(a.dimensions().into(), b.dimensions().into())?;
        let mut errors = vec![0.0; size.element_product() as usize];
        if let Some((min, max)) = region_to_compare(a, b) {
            let UVec2 { x: width, y: height } = max - min;
            let crop = |image: &RgbImage| {
                let part = imageops::crop_imm(image, min.x, min.y, width, height).to_image();
                FlipImageRgb8::with_data(width, height, &part)
            };
            let part = nv_flip::flip(crop(a), crop(b), nv_flip::DEFAULT_PIXELS_PER_DEGREE).to_vec();
            for (y, row) in (min.y..).zip(part.chunks(width as usize)) {
                errors[(y * size.x + min.x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        Ok(Self::of_errors(size, errors))
    }

    /// Compares depths, each with its size. A pixel's error is its difference in cells, up to 1.
    pub fn of_depths(a: (UVec2, &[f32]), b: (UVec2, &[f32])) -> Result<Self> {
        let error = |(a, b): (&f32, &f32)| if a == b { 0.0 } else { (a - b).abs().min(1.0) };
        Ok(Self::of_errors(same_size(a.0, b.0)?, a.1.iter().zip(b.1).map(error).collect()))
    }

    /// A picture of the errors, from black through purple to yellow.
    pub fn heat_map(&self) -> RgbImage {
        let UVec2 { x: width, y: height } = self.size;
        let errors = FlipImageFloat::with_data(width, height, &self.errors);
        let colors = errors.apply_color_lut(&nv_flip::magma_lut()).to_vec();
        RgbImage::from_raw(width, height, colors).unwrap_or_default()
    }

    fn of_errors(size: UVec2, errors: Vec<f32>) -> Self {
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
        let total: f64 = errors.iter().copied().map(f64::from).sum();
        let mean = (total / errors.len().max(1) as f64) as f32;
        Self { score: worst / patch.element_product() as f32, worst_at, mean, size, errors }
    }
}

impl fmt::Display for FrameDiff {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { score, worst_at, mean, .. } = self;
        write!(formatter, "score {score:.3} in the patch at pixel {worst_at}, mean {mean:.4}")
    }
}

fn same_size(a: UVec2, b: UVec2) -> Result<UVec2> {
    ensure!(a == b, "the sizes differ: {}x{} and {}x{}", a.x, a.y, b.x, b.y);
    Ok(a)
}

/// The pixels that differ, with all that FLIP's filters reach from them. FLIP is slow, and is zero
/// everywhere else.
fn region_to_compare(a: &RgbImage, b: &RgbImage) -> Option<(UVec2, UVec2)> {
    const MARGIN: UVec2 = UVec2::splat(24);
    let (min, max) = (a.enumerate_pixels().zip(b.pixels()))
        .filter(|((_, _, a), b)| a != b)
        .map(|((x, y, _), _)| (UVec2::new(x, y), UVec2::new(x, y)))
        .reduce(|(min, max), (at, _)| (min.min(at), max.max(at)))?;
    Some((min.saturating_sub(MARGIN), (max + MARGIN).min(a.dimensions().into())))
}
