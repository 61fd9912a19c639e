//! Still images: PNG, JPEG and TIFF in, and PNG out.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageBuffer, ImageDecoder, ImageReader, PixelWithColorType};

use super::heightmap::IMAGES;
use super::{Format, atomic, read_limited, reading};

/// The most pixels in an image that is read: 11,585 squared.
pub const MAX_PIXELS: u64 = 1 << 27;
/// The most along one side. Resampling holds the whole width for each row of the world.
const MAX_SIDE_PIXELS: u32 = 65_535;
/// The longest image file that is read.
pub(super) const MAX_BYTES: u64 = 1 << 30;

/// Reads an image, with all of its bits and channels.
pub fn read(path: &Path) -> Result<DynamicImage> {
    Format::of_file_among(path, "an image", IMAGES)?;
    reading(path, || decode(&read_limited(path, MAX_BYTES)?))
}

/// Writes a PNG, atomically.
pub fn write_png(
    path: &Path,
    image: &ImageBuffer<impl PixelWithColorType<Subpixel = u8>, Vec<u8>>,
) -> Result<()> {
    atomic::write(path, |out| Ok(image.write_with_encoder(PngEncoder::new(out))?))
}

/// Whether a file is an RGB image as [`write_png`] makes them: with no metadata, and in a fixed
/// Huffman table or none. Other programs' encoders do neither.
pub(super) fn is_own_png(path: &Path) -> bool {
    let mut start = [0; 47];
    let is_read = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    let (depth_and_color, second_chunk, deflate) = (&start[24..26], &start[37..41], &start[41..]);
    is_read
        && (depth_and_color, second_chunk) == (&[8, 2], b"IDAT")
        && matches!(deflate, [0x78, 1, 0xed, 0xc0, 3, 0xa0] | [0x78, 1, 0 | 1, ..])
}

/// Decodes an image, turned the way that a viewer shows it.
pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    ensure!(!jpeg_is_cut_short(bytes), "the JPEG is truncated: its end marker is missing");
    let decode = || {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        reader.no_limits();
        reader.into_decoder()
    };
    let mut decoder = decode().context(DAMAGED)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let orientation = decoder.orientation().context(DAMAGED)?;
    let mut image = DynamicImage::from_decoder(decoder).context(DAMAGED)?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub(super) const DAMAGED: &str = "the image is truncated, corrupt or of an unsupported kind";

pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    let pixels = u64::from(width) * u64::from(height);
    ensure!(pixels > 0, "the image has no pixels");
    ensure!(
        pixels <= MAX_PIXELS,
        "the image is too large: {width}x{height} is past the limit of {MAX_PIXELS} pixels"
    );
    ensure!(
        width.max(height) <= MAX_SIDE_PIXELS,
        "the image is too large: {width}x{height} is past the limit of {MAX_SIDE_PIXELS} pixels a side"
    );
    Ok(())
}

/// The decoder fills a JPEG's missing rows with gray, which would pass for a plain.
fn jpeg_is_cut_short(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let Some(mut rest) = bytes.strip_prefix(b"\xff\xd8") else { return false };
    // Step over the headers, since a thumbnail in one has an end marker of its own.
    while let &[0xff, marker @ 0..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
