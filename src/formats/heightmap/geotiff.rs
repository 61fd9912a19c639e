//! TIFF as elevation tools write it. The `image` crate reads none of their usual kinds: one band of
//! floats or of signed integers, a value that means "no data", or a palette.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::brightness::{self, luma};
use crate::formats::picture::{self, DAMAGED};

/// How a TIFF and a BigTIFF start, in either byte order.
pub(super) const MAGIC: &[&[u8]] = &[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

/// The size, and a value for each pixel, which is NaN where there is no data.
pub(super) fn decode(bytes: &[u8]) -> Result<(UVec2, Vec<f32>)> {
    const PALETTE: u16 = 3;
    let mut decoder = open(bytes)?;
    let size = UVec2::from(decoder.dimensions().context(DAMAGED)?);
    picture::check_size(size.x, size.y)?;
    if decoder.find_tag_unsigned(Tag::PhotometricInterpretation).ok() == Some(Some(PALETTE)) {
        let palette = decoder.get_tag_u16_vec(Tag::ColorMap).context(DAMAGED)?;
        let directory = decoder.ifd_pointer().context(DAMAGED)?.0 as usize;
        let indices = values(open(&relabelled_as_gray(bytes, directory)?)?, size)?;
        let colors = palette.len() / 3;
        ensure!(colors > 0, DAMAGED);
        let color = |index: usize| [0, 1, 2].map(|band| palette[band * colors + index].into());
        let brightness = |index: f32| luma(color((index as usize).min(colors - 1)));
        return Ok((size, indices.into_iter().map(brightness).collect()));
    }
    Ok((size, values(decoder, size)?))
}

fn open(bytes: &[u8]) -> Result<Decoder<Cursor<&[u8]>>> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = picture::MAX_BYTES as usize;
    limits.intermediate_buffer_size = picture::MAX_BYTES as usize;
    Ok(Decoder::new(Cursor::new(bytes)).context(DAMAGED)?.with_limits(limits))
}

fn values(mut decoder: Decoder<Cursor<&[u8]>>, size: UVec2) -> Result<Vec<f32>> {
    let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
    let no_data = no_data.and_then(|text| text.trim().parse::<f32>().ok());
    let color = decoder.colortype().context(DAMAGED)?;
    let is_rgb = match color {
        ColorType::RGB(_) | ColorType::RGBA(_) => true,
        ColorType::Gray(_) | ColorType::GrayA(_) | ColorType::Multiband { .. } => false,
        ColorType::YCbCr(_) => false,
        other => bail!("a TIFF in {other:?} is not supported; save it as gray or RGB"),
    };
    let mut buffer = DecodingResult::U8(Vec::new());
    let layout = decoder.read_image_to_buffer(&mut buffer).context(DAMAGED)?;
    let samples = match (buffer, color.bit_depth()) {
        (DecodingResult::U8(packed), bits @ (1 | 2 | 4)) if color.num_samples() == 1 => {
            unpacked(&packed, size.x as usize, bits.into())
        }
        (buffer, 8 | 16 | 32 | 64) => widened(buffer),
        (_, bits) => bail!("a TIFF with {bits} bits a sample is not supported; save it with 16"),
    };
    let pixels = size.element_product() as usize;
    let bands = usize::from(color.num_samples());
    ensure!(bands > 0 && samples.len() >= pixels * bands, DAMAGED);
    let mut values = match (is_rgb, layout.planes > 1) {
        (true, false) => brightness::of_samples(&samples, bands, |sample| sample),
        (true, true) => {
            (0..pixels).map(|at| luma([0, 1, 2].map(|band| samples[band * pixels + at]))).collect()
        }
        (false, false) => samples.into_iter().step_by(bands).collect(),
        (false, true) => samples,
    };
    values.truncate(pixels);
    // Many tools mark holes with the lowest float, and do not say so.
    for value in values.iter_mut().filter(|value| Some(**value) == no_data || value.abs() > 1e30) {
        *value = f32::NAN;
    }
    Ok(values)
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

/// The `tiff` crate refuses palette images, but reads their indices if told that they are gray.
fn relabelled_as_gray(bytes: &[u8], directory: usize) -> Result<Vec<u8>> {
    // The directory entry "tag 262, one SHORT, 3" in each of the layouts of `MAGIC`.
    const ENTRIES: [&[u8]; 4] = [
        b"\x06\x01\x03\0\x01\0\0\0\x03",
        b"\x01\x06\0\x03\0\0\0\x01\0\x03",
        b"\x06\x01\x03\0\x01\0\0\0\0\0\0\0\x03",
        b"\x01\x06\0\x03\0\0\0\0\0\0\0\x01\0\x03",
    ];
    let entry =
        ENTRIES[MAGIC.iter().position(|magic| bytes.starts_with(magic)).context(DAMAGED)?];
    let mut candidates = bytes.get(directory..).context(DAMAGED)?.windows(entry.len());
    let found = candidates.position(|candidate| candidate == entry).context(DAMAGED)?;
    let mut relabelled = bytes.to_vec();
    relabelled[directory + found + entry.len() - 1] = 1;
    Ok(relabelled)
}
