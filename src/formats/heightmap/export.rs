//! Writing a world's ground as a 16-bit heightmap.

use std::io::Write;

use anyhow::{Context, Result};
use image::codecs::png::PngEncoder;
use image::{ImageBuffer, Luma};

use crate::world::building::tops;
use crate::{Phase, World};

/// A pixel for each column: the top of its highest solid or powder, with the world's top as white.
pub(super) fn write(world: &World, out: &mut dyn Write) -> Result<()> {
    let size = world.cells.size();
    let is_ground = |form: &_| matches!(form, Phase::Solid | Phase::Powder);
    let ground = world.materials.codes_where(|form| is_ground(&form.traits.phase));
    let tops = tops(&world.cells, |code| ground.contains(code));
    let level = |top: u32| ((top * u32::from(u16::MAX) + size.y / 2) / size.y) as u16;
    let levels: Vec<_> = tops.into_iter().map(level).collect();
    let image = ImageBuffer::<Luma<u16>, _>::from_raw(size.x, size.z, levels);
    Ok(image.context("a column is missing")?.write_with_encoder(PngEncoder::new(out))?)
}
