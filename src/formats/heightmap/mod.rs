//! Heightmaps: an image whose brightness is the height of the ground.

mod brightness;
mod export;
mod geotiff;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{UVec2, UVec3, Vec3, Vec3Swizzles};
use image::imageops::{self, FilterType};
use image::{ImageBuffer, Luma};

use super::{Format, OpenOptions, picture, read_limited, reading};
use crate::formats::scene::reader::form_named;
use crate::world::building::GROUND;
use crate::{Viewpoint, World};

pub(super) const PNG: Format = Format {
    write: Some(export::write),
    ..image_format("a PNG image", &["png"], &[b"\x89PNG\r\n\x1a\n"])
};
pub(super) const JPEG: Format = image_format("a JPEG image", &["jpg", "jpeg"], &[b"\xff\xd8\xff"]);
pub(super) const TIFF: Format = image_format("a TIFF image", &["tif", "tiff"], geotiff::MAGIC);
/// The formats that hold images.
pub(crate) const IMAGES: &[Format] = &[PNG, JPEG, TIFF];

const fn image_format(
    name: &'static str,
    extensions: &'static [&'static str],
    magic: &'static [&'static [u8]],
) -> Format {
    Format { name, extensions, magic, read: Some(read_world), write: None }
}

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
        Format::of_file_among(path, "a heightmap", IMAGES)?;
        reading(path, || Self::decode(&read_limited(path, picture::MAX_BYTES)?, path))
    }

    fn decode(bytes: &[u8], path: &Path) -> Result<Self> {
        let (size, mut values) = if geotiff::MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
            geotiff::decode(bytes, path)?
        } else {
            let image = picture::decode(bytes)?;
            (UVec2::new(image.width(), image.height()), brightness::of_image(&image))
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

/// Marks pixels whose alpha is not above 0 as having no data, unless none is: then the channel is unused.
fn hide_transparent(values: &mut [f32], alphas: impl Iterator<Item = f32> + Clone) {
    if alphas.clone().any(|alpha| alpha > 0.0) {
        for (value, alpha) in values.iter_mut().zip(alphas) {
            *value = if alpha > 0.0 { *value } else { f32::NAN };
        }
    }
}

/// The height of a heightmap's lightest pixel, where nobody gives one.
pub(crate) fn default_height(size: UVec3) -> u32 {
    (size.xz().max_element() / 6).max(16).min(size.y.div_ceil(2))
}

fn read_world(path: &Path, options: &OpenOptions) -> Result<World> {
    let heightmap = Heightmap::read(path)?;
    let size = options.size.unwrap_or_else(|| fitting_size(heightmap.size()));
    let mut world = options.empty_world(size)?;
    let materials = world.materials.clone();
    world.raise_ground(
        &heightmap.columns(size.xz(), default_height(size)),
        form_named(&materials, GROUND)?,
    );
    // A view of the whole world would be mostly of the air above the ground.
    let ground = size.with_y(default_height(size)).as_vec3();
    let target = ground * Vec3::new(0.5, 0.15, 0.55);
    let eye = target + Vec3::new(0.3, 0.55, 0.95) * ground.max_element();
    world.state.camera = Some(Viewpoint { eye, target });
    Ok(world)
}

/// A cell for each pixel, unless that is more than every adapter holds.
fn fitting_size(image: UVec2) -> UVec3 {
    let longest = u64::from(image.max_element());
    let shrink = |side: u32| ((u64::from(side) * 512 + longest / 2) / longest).max(1) as u32;
    let footprint = if longest <= 640 { image } else { image.map(shrink) };
    UVec3::new(footprint.x, (footprint.max_element() / 2).clamp(32, 256), footprint.y)
}
