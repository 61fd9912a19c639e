//! Heightmaps: an image whose brightness is the height of the ground.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageBuffer, Luma};

use super::{geotiff, picture};

type Levels = ImageBuffer<Luma<f32>, Vec<f32>>;

/// A heightmap, with columns along `x` and rows along `z`.
pub struct Heightmap {
    /// 0 at the darkest pixel and 1 at the lightest.
    levels: Levels,
    range: [f32; 2],
}

impl Heightmap {
    /// Reads a PNG, a JPEG or a TIFF.
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(&super::read_limited(path, picture::MAX_BYTES)?)
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// Decodes the bytes of an image file.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (size, mut values) = if geotiff::MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
            geotiff::decode(bytes)?
        } else {
            let image = picture::decode(bytes)?;
            (UVec2::new(image.width(), image.height()), brightnesses(&image))
        };
        let known = || values.iter().copied().filter(|value| value.is_finite());
        let (low, high) = (known().fold(f32::MAX, f32::min), known().fold(f32::MIN, f32::max));
        ensure!(low <= high, "every pixel is marked as having no data");
        let span = f64::from(high) - f64::from(low);
        for value in &mut values {
            let level = (f64::from(*value) - f64::from(low)) / span;
            // Both a constant image and a pixel with no data lie at the bottom.
            *value = if level.is_finite() { level as f32 } else { 0.0 };
        }
        let levels = Levels::from_raw(size.x, size.y, values).context(picture::DAMAGED)?;
        Ok(Self { levels, range: [low, high] })
    }

    /// The image's width and height.
    pub fn size(&self) -> UVec2 {
        self.levels.dimensions().into()
    }

    /// The darkest and the lightest pixel, in the file's own units.
    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    /// The height of each column of a `footprint`, `x` fastest: from one cell up to `height`.
    pub fn columns(&self, footprint: UVec2, height: u32) -> Vec<u32> {
        let levels = imageops::resize(&self.levels, footprint.x, footprint.y, FilterType::Triangle);
        let rise = height.saturating_sub(1) as f32;
        levels.iter().map(|level| 1 + (level * rise).round() as u32).collect()
    }
}

fn brightnesses(image: &DynamicImage) -> Vec<f32> {
    let channels = image.color().channel_count().into();
    match image.as_flat_samples_u16() {
        Some(wide) => brightness_of_each(wide.samples, channels, f32::from),
        None => brightness_of_each(image.as_bytes(), channels, f32::from),
    }
}

/// A value for each pixel of `channels` samples: gray as it is, or a colour's luma. Alpha and gamma
/// are ignored, since the numbers are heights and not light.
pub(super) fn brightness_of_each<T: Copy>(
    samples: &[T],
    channels: usize,
    widen: impl Fn(T) -> f32,
) -> Vec<f32> {
    let brightness = |pixel: &[T]| match *pixel {
        [red, green, blue, ..] => luma([red, green, blue].map(&widen)),
        _ => widen(pixel[0]),
    };
    samples.chunks_exact(channels).map(brightness).collect()
}

/// Rec. 709 luma, in a form that leaves a gray exactly as it is.
pub(super) fn luma([red, green, blue]: [f32; 3]) -> f32 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}
