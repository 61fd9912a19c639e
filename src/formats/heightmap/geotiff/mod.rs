//! TIFF as elevation tools write it. The `image` crate reads none of their usual kinds: one band of
//! floats or of signed integers, areas with no data, a palette, or rows that start in the south.

mod blocks;
mod map;

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{BVec2, UVec2, Vec2Swizzles};
use tiff::decoder::Limits;
use tiff::tags::Tag;

use super::brightness::luma;
use super::{Raster, hide_transparent, hide_voids};
use crate::formats::picture::{self, DAMAGED};
use crate::formats::{read_limited, reading};

/// How a TIFF and a BigTIFF start, in either byte order.
pub(super) const MAGIC: &[&[u8]] = &[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

/// Values of `PhotometricInterpretation`.
const PALETTE: u8 = 3;
const MASK: u8 = 4;

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

/// `path` is where the bytes came from.
pub(super) fn decode(bytes: &[u8], path: &Path) -> Result<Raster> {
    let mut decoder = open(bytes, 0)?;
    let size = size_of(&mut decoder)?;
    let mut values = read_image(bytes, 0, size)?;
    let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
    let no_data = no_data.and_then(|text| text.trim().parse::<f32>().ok());
    hide_voids(&mut values, no_data);
    if decoder.find_tag_unsigned(Tag::PhotometricInterpretation).ok() == Some(Some(PALETTE)) {
        look_up(&mut values, &decoder.get_tag_u16_vec(Tag::ColorMap).context(DAMAGED)?)?;
    }
    hide_transparent(&mut values, read_mask(bytes, path, size)?.into_iter());
    let orientation = Orientation::of(&mut decoder);
    let spacing = map::spacing(&mut decoder, size);
    let spacing = spacing.map(|step| if orientation.is_transposed { step.yx() } else { step });
    let (size, values) = orientation.undo(size, values);
    Ok(Raster { size, values, spacing })
}

fn open(bytes: &[u8], image: usize) -> Result<Decoder<'_>> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = picture::MAX_BYTES as usize;
    limits.intermediate_buffer_size = picture::MAX_BYTES as usize;
    let mut decoder = Decoder::new(Cursor::new(bytes)).context(DAMAGED)?.with_limits(limits);
    decoder.seek_to_image(image).context(DAMAGED)?;
    Ok(decoder)
}

fn size_of(decoder: &mut Decoder) -> Result<UVec2> {
    let size = UVec2::from(decoder.dimensions().context(DAMAGED)?);
    picture::check_size(size.x, size.y).map(|()| size)
}

/// The numbers of one of a file's images.
fn read_image(bytes: &[u8], index: usize, size: UVec2) -> Result<Vec<f32>> {
    let mut decoder = open(bytes, index)?;
    ensure!(size_of(&mut decoder)? == size, "its mask is of another size");
    match decoder.find_tag_unsigned(Tag::PhotometricInterpretation).ok().flatten() {
        Some(kind @ (PALETTE | MASK)) => {
            let directory = decoder.ifd_pointer().context(DAMAGED)?.0 as usize;
            blocks::read(&mut open(&relabelled_as_gray(bytes, directory, kind)?, index)?, size)
        }
        _ => blocks::read(&mut decoder, size),
    }
}

/// Replaces each index with the brightness of its colour.
fn look_up(values: &mut [f32], palette: &[u16]) -> Result<()> {
    let colors = palette.len() / 3;
    ensure!(colors > 0, DAMAGED);
    let color = |index: usize| [0, 1, 2].map(|band| palette[band * colors + index].into());
    for value in values.iter_mut().filter(|value| !value.is_nan()) {
        *value = luma(color((*value as usize).min(colors - 1)));
    }
    Ok(())
}

/// GDAL keeps a mask as a later image of the file, or beside it as `NAME.tif.msk`.
fn read_mask(bytes: &[u8], path: &Path, size: UVec2) -> Result<Vec<f32>> {
    const FULL_SIZE_MASK: u32 = 4;
    const MOST_IMAGES: usize = 64;
    let mut decoder = open(bytes, 0)?;
    for index in 1..MOST_IMAGES {
        if decoder.next_image().is_err() {
            break;
        }
        if decoder.find_tag_unsigned(Tag::NewSubfileType).ok() == Some(Some(FULL_SIZE_MASK)) {
            return read_image(bytes, index, size);
        }
    }
    let beside = path.with_added_extension("msk");
    if !beside.is_file() {
        return Ok(Vec::new());
    }
    reading(&beside, || read_image(&read_limited(&beside, picture::MAX_BYTES)?, 0, size))
}

/// How a file's rows and columns lie.
struct Orientation {
    is_transposed: bool,
    /// Whether columns, and rows, are stored from the far side.
    is_reversed: BVec2,
}

impl Orientation {
    /// By the map that it is placed on, or else as a viewer turns it.
    fn of(decoder: &mut Decoder) -> Self {
        let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
        let (matrix, scale) =
            (numbers(Tag::ModelTransformationTag), numbers(Tag::ModelPixelScaleTag));
        let (is_transposed, columns, rows) = match (&matrix[..], &scale[..]) {
            // East and north, by column and by row.
            (&[east, east_by_row, _, _, north_by_column, north, ..], _) => {
                if east.abs() >= east_by_row.abs() {
                    (false, east < 0.0, north > 0.0)
                } else {
                    (true, north_by_column > 0.0, east_by_row < 0.0)
                }
            }
            (_, &[east, south, ..]) => (false, east < 0.0, south < 0.0),
            _ => {
                let tag: u8 =
                    decoder.find_tag_unsigned(Tag::Orientation).ok().flatten().unwrap_or(1);
                (matches!(tag, 5..=8), matches!(tag, 2 | 3 | 7 | 8), matches!(tag, 3 | 4 | 6 | 7))
            }
        };
        Self { is_transposed, is_reversed: BVec2::new(columns, rows) }
    }

    fn undo(&self, size: UVec2, values: Vec<f32>) -> (UVec2, Vec<f32>) {
        if !self.is_transposed && !self.is_reversed.any() {
            return (size, values);
        }
        let turn = |pair: UVec2| if self.is_transposed { pair.yx() } else { pair };
        let width = turn(size).x;
        let value = |at: u32| {
            let pixel = turn(UVec2::new(at % width, at / width));
            let stored = UVec2::select(self.is_reversed, size - 1 - pixel, pixel);
            values[(stored.y * size.x + stored.x) as usize]
        };
        (turn(size), (0..size.element_product()).map(value).collect())
    }
}

/// The `tiff` crate refuses palettes and masks, but reads their numbers if told that they are gray.
fn relabelled_as_gray(bytes: &[u8], directory: usize, kind: u8) -> Result<Vec<u8>> {
    // The directory entry "tag 262, one SHORT" up to its low byte, in each of the layouts of `MAGIC`.
    const ENTRIES: [&[u8]; 4] = [
        b"\x06\x01\x03\0\x01\0\0\0",
        b"\x01\x06\0\x03\0\0\0\x01\0",
        b"\x06\x01\x03\0\x01\0\0\0\0\0\0\0",
        b"\x01\x06\0\x03\0\0\0\0\0\0\0\x01\0",
    ];
    let layout = MAGIC.iter().position(|magic| bytes.starts_with(magic)).context(DAMAGED)?;
    let entry = [ENTRIES[layout], &[kind]].concat();
    let mut candidates = bytes.get(directory..).context(DAMAGED)?.windows(entry.len());
    let found = candidates.position(|candidate| candidate == entry).context(DAMAGED)?;
    let mut relabelled = bytes.to_vec();
    relabelled[directory + found + entry.len() - 1] = 1;
    Ok(relabelled)
}
