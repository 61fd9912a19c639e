//! Heightmaps: images whose brightness is the height of the ground, and surveys' grids of elevation.

mod asc;
mod brightness;
mod export;
mod geotiff;
mod samples;
mod spacing;
mod tiles;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, UVec2, UVec3, Vec3, Vec3Swizzles};
use image::imageops::{self, FilterType};
use image::{ImageBuffer, Luma};

pub use samples::{ByteOrder, Sample};
pub use tiles::Encoding;

use super::{Format, OpenOptions, npy, picture, read_limited, reading};
use crate::formats::scene::reader::form_named;
use crate::world::building::GROUND;
use crate::{Viewpoint, World};

pub(super) const PNG: Format = Format {
    write: Some(export::write),
    ..format("a PNG image", &["png"], &[b"\x89PNG\r\n\x1a\n"])
};
pub(super) const JPEG: Format = format("a JPEG image", &["jpg", "jpeg"], &[b"\xff\xd8\xff"]);
pub(super) const TIFF: Format = format("a TIFF image", &["tif", "tiff"], geotiff::MAGIC);
pub(super) const RAW: Format = format("a raw heightmap", &["r16", "raw"], &[]);
pub(super) const HGT: Format = format("an SRTM tile", &["hgt"], &[]);
pub(super) const ASC: Format = format("an ASCII grid", &["asc"], &[]);
/// The formats that hold heights.
pub(super) const HEIGHTMAPS: &[Format] = &[PNG, JPEG, TIFF, RAW, HGT, ASC, npy::FORMAT];
/// The formats that hold images.
pub(crate) const IMAGES: &[Format] = &[PNG, JPEG, TIFF];

const fn format(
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
    spacing: Option<DVec2>,
}

/// What a file does not say of itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// How an image's colours give heights, if not by their brightness.
    pub encoding: Option<Encoding>,
    /// The numbers in each row of a raw file, which is otherwise square.
    pub columns: Option<u32>,
    /// Their type.
    pub sample: Option<Sample>,
    /// The order of their bytes.
    pub byte_order: Option<ByteOrder>,
}

/// A file's heights, row by row from the north-west.
struct Raster {
    size: UVec2,
    /// NaN where there is no data.
    values: Vec<f32>,
    /// The distance between columns and between rows, in the units of the heights.
    spacing: Option<DVec2>,
}

impl Raster {
    fn read(path: &Path, format: &Format, how: &Reading) -> Result<Self> {
        let is_raw = how.columns.is_some() || how.sample.is_some() || how.byte_order.is_some();
        ensure!(
            !is_raw || *format == RAW,
            "`columns`, `sample` and `byte_order` are for .r16 and .raw"
        );
        let bytes = || read_limited(path, picture::MAX_BYTES);
        if let Some(encoding) = how.encoding {
            ensure!([PNG, TIFF].contains(format), "an `encoding` is for a PNG or a TIFF");
            return tiles::decode(&bytes()?, encoding);
        }
        match format {
            _ if *format == RAW => samples::raw(path, how),
            _ if *format == HGT => samples::hgt(path),
            _ if *format == npy::FORMAT => samples::npy(path),
            _ if *format == ASC => asc::decode(&bytes()?),
            _ if *format == TIFF => geotiff::decode(&bytes()?, path),
            _ => {
                let image = picture::decode(&bytes()?)?;
                let size = UVec2::new(image.width(), image.height());
                Ok(Self { size, values: brightness::of_image(&image), spacing: None })
            }
        }
    }
}

impl Heightmap {
    /// Reads a file of any format that holds heights.
    pub fn read(path: &Path, how: &Reading) -> Result<Self> {
        let format = Format::of_file_among(path, "a heightmap", HEIGHTMAPS)?;
        reading(path, || Self::of(Raster::read(path, format, how)?))
    }

    fn of(Raster { size, mut values, spacing }: Raster) -> Result<Self> {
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
        let spacing = spacing.filter(|spacing| spacing.is_finite() && spacing.min_element() > 0.0);
        Ok(Self { levels, range: [low, high], spacing })
    }

    /// The image's width and height.
    pub fn size(&self) -> UVec2 {
        self.levels.dimensions().into()
    }

    /// The darkest and the lightest pixel, in the file's own units.
    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    /// The distance between its columns and between its rows, in those units, if the file says.
    pub fn spacing(&self) -> Option<DVec2> {
        self.spacing
    }

    /// The height of each column of a `footprint`, `x` fastest: from one cell up to `height`.
    pub fn columns(&self, footprint: UVec2, height: u32) -> Vec<u32> {
        let levels = imageops::resize(&self.levels, footprint.x, footprint.y, FilterType::Triangle);
        let rise = height.saturating_sub(1) as f32;
        levels.iter().map(|level| 1 + (level * rise).round() as u32).collect()
    }
}

/// Marks as having no data the pixels that a file declares so, and the voids that many leave undeclared:
/// those of SRTM and its kin, and the lowest float.
fn hide_voids(values: &mut [f32], declared: Option<f32>) {
    const VOIDS: [f32; 2] = [-32_768.0, -32_767.0];
    let is_void =
        |value: f32| Some(value) == declared || VOIDS.contains(&value) || value.abs() > 1e30;
    values.iter_mut().filter(|value| is_void(**value)).for_each(|value| *value = f32::NAN);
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

pub(super) fn read_world(path: &Path, options: &OpenOptions) -> Result<World> {
    let heightmap = Heightmap::read(path, &Reading::default())?;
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
pub(crate) fn fitting_size(image: UVec2) -> UVec3 {
    let longest = u64::from(image.max_element());
    let shrink = |side: u32| ((u64::from(side) * 512 + longest / 2) / longest).max(1) as u32;
    let footprint = if longest <= 640 { image } else { image.map(shrink) };
    UVec3::new(footprint.x, (footprint.max_element() / 2).clamp(32, 256), footprint.y)
}
