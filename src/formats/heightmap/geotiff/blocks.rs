//! One image of a TIFF, read a strip or a tile at a time, since a sparse file leaves some out.

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;
use tiff::ColorType;
use tiff::decoder::{ChunkType, DecodingResult};
use tiff::tags::Tag;

use super::Decoder;
use crate::formats::heightmap::brightness::luma;
use crate::formats::heightmap::hide_transparent;
use crate::formats::picture::DAMAGED;

/// The brightness of each pixel, or its first band. It is NaN in a missing block, and where the pixel
/// is wholly transparent.
pub fn read(decoder: &mut Decoder, size: UVec2) -> Result<Vec<f32>> {
    let bands = Bands::of(decoder)?;
    let lengths = match decoder.get_chunk_type() {
        ChunkType::Strip => Tag::StripByteCounts,
        ChunkType::Tile => Tag::TileByteCounts,
    };
    let lengths = decoder.get_tag_u64_vec(lengths).context(DAMAGED)?;
    let block_size = UVec2::from(decoder.chunk_dimensions()).max(UVec2::ONE);
    let across = size.x.div_ceil(block_size.x);
    let per_plane = across * size.y.div_ceil(block_size.y);
    let (planes, interleaved) = if bands.is_planar { (bands.count, 1) } else { (1, bands.count) };
    ensure!(lengths.len() == per_plane as usize * planes, DAMAGED);

    let mut values = vec![f32::NAN; size.element_product() as usize];
    let mut alphas = vec![0.0; bands.alpha.map_or(0, |_| values.len())];
    for block in (0..per_plane).filter(|&block| lengths[block as usize] > 0) {
        let corner = UVec2::new(block % across, block / across) * block_size;
        let extent = block_size.min(size - corner);
        let mut read_plane = |plane: usize| {
            let (index, count) =
                (plane as u32 * per_plane + block, extent.element_product() as usize);
            if lengths[index as usize] == 0 || !bands.is_wanted(plane) {
                return Ok(vec![0.0; count]);
            }
            let samples = samples(decoder.read_chunk(index).context(DAMAGED)?, &bands, extent.x)?;
            ensure!(samples.len() >= count * interleaved, DAMAGED);
            Ok(samples)
        };
        let planes = (0..planes.min(bands.last_wanted() + 1)).map(&mut read_plane);
        let planes = planes.collect::<Result<Vec<_>>>()?;
        for at in 0..extent.element_product() {
            let band = |band: usize| {
                planes[band / interleaved][at as usize * interleaved + band % interleaved]
            };
            let pixel = ((corner.y + at / extent.x) * size.x + corner.x + at % extent.x) as usize;
            values[pixel] = if bands.is_rgb { luma([0, 1, 2].map(band)) } else { band(0) };
            bands.alpha.iter().for_each(|&alpha| alphas[pixel] = band(alpha));
        }
    }
    hide_transparent(&mut values, alphas.into_iter());
    Ok(values)
}

/// What an image's samples mean.
struct Bands {
    count: usize,
    bits: u8,
    is_rgb: bool,
    is_planar: bool,
    alpha: Option<usize>,
}

impl Bands {
    fn of(decoder: &mut Decoder) -> Result<Self> {
        const ALPHAS: [u16; 2] = [1, 2];
        const PLANAR: u16 = 2;
        const MOST_PLANES: usize = 8;
        let color = decoder.colortype().context(DAMAGED)?;
        let count = usize::from(color.num_samples());
        ensure!(count > 0, DAMAGED);
        let extras = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).ok().flatten();
        let from_last = extras.iter().flatten().rev().position(|extra| ALPHAS.contains(extra));
        let (is_rgb, alpha) = match color {
            ColorType::RGB(_) => (true, None),
            ColorType::RGBA(_) => (true, Some(3)),
            ColorType::Gray(_) | ColorType::YCbCr(_) => (false, None),
            ColorType::GrayA(_) | ColorType::Multiband { .. } => {
                (false, from_last.and_then(|from_last| count.checked_sub(from_last + 1)))
            }
            other => bail!("a TIFF in {other:?} is not supported; save it as gray or RGB"),
        };
        let is_planar =
            decoder.find_tag_unsigned(Tag::PlanarConfiguration).ok() == Some(Some(PLANAR));
        let alpha = alpha.filter(|&band| band > 0 && (band < MOST_PLANES || !is_planar));
        Ok(Self { count, bits: color.bit_depth(), is_rgb, is_planar, alpha })
    }

    fn is_wanted(&self, band: usize) -> bool {
        band == 0 || self.is_rgb && band < 3 || self.alpha == Some(band)
    }

    fn last_wanted(&self) -> usize {
        self.alpha.unwrap_or(if self.is_rgb { 2 } else { 0 })
    }
}

fn samples(block: DecodingResult, bands: &Bands, width: u32) -> Result<Vec<f32>> {
    match (block, bands.bits) {
        (DecodingResult::U8(packed), bits @ (1 | 2 | 4)) if bands.count == 1 => {
            Ok(unpacked(&packed, width as usize, bits.into()))
        }
        (block, 8 | 16 | 32 | 64) => Ok(widened(block)),
        (_, bits) => bail!("a TIFF with {bits} bits a sample is not supported; save it with 16"),
    }
}

fn widened(buffer: DecodingResult) -> Vec<f32> {
    macro_rules! cast_any_of {
        ($($kind:ident)*) => {
            match buffer {
                $(DecodingResult::$kind(samples) => samples.into_iter().map(|s| s as f32).collect(),)*
                DecodingResult::F16(samples) => samples.into_iter().map(f32::from).collect(),
                DecodingResult::F32(samples) => samples,
            }
        };
    }
    cast_any_of!(U8 U16 U32 U64 I8 I16 I32 I64 F64)
}

/// Samples of under a byte, whose rows each start on a byte.
fn unpacked(packed: &[u8], width: usize, bits: usize) -> Vec<f32> {
    let sample = |row: &[u8], x: usize| {
        f32::from((row[x * bits / 8] >> (8 - bits - x * bits % 8)) & ((1 << bits) - 1))
    };
    let rows = packed.chunks_exact((width * bits).div_ceil(8));
    rows.flat_map(|row| (0..width).map(move |x| sample(row, x))).collect()
}
