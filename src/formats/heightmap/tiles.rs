//! Elevation tiles of web maps, whose three bytes of colour are one number.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::{Raster, hide_transparent};
use crate::formats::picture;

/// How a tile's colours give metres.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    /// Mapbox's and MapTiler's.
    TerrainRgb,
    /// Mapzen's.
    Terrarium,
}

pub(super) fn decode(bytes: &[u8], encoding: Encoding) -> Result<Raster> {
    let image = picture::decode(bytes)?;
    ensure!(image.color().has_color(), "it is gray, and an `encoding` is for tiles in colour");
    let image = image.into_rgba8();
    let (step, lowest) = match encoding {
        Encoding::TerrainRgb => (0.1, -10_000.0),
        Encoding::Terrarium => (1.0 / 256.0, -32_768.0),
    };
    let metres = |&image::Rgba([red, green, blue, _]): &_| {
        (lowest + step * f64::from(u32::from_be_bytes([0, red, green, blue]))) as f32
    };
    let mut values: Vec<f32> = image.pixels().map(metres).collect();
    super::hide_voids(&mut values, None);
    hide_transparent(&mut values, image.pixels().map(|pixel| pixel[3].into()));
    Ok(Raster { size: image.dimensions().into(), values, spacing: None })
}
