//! Animated PNG, which loses nothing.

use std::fs::File;
use std::io::{Seek, Write};

use anyhow::Result;
use image::RgbImage;

use super::{Encoder, Frames};
use crate::formats::atomic::PendingFile;

struct Apng {
    writer: png::Writer<File>,
    file: File,
    frames: Frames,
    count: u32,
}

pub(super) fn start(pending: &PendingFile, frames: Frames) -> Result<Box<dyn Encoder>> {
    let file = pending.file().try_clone()?;
    let writer = write_header(file.try_clone()?, frames, u32::MAX)?;
    Ok(Box::new(Apng { writer, file, frames, count: 0 }))
}

fn write_header<W: Write>(out: W, frames: Frames, count: u32) -> Result<png::Writer<W>> {
    let mut encoder = png::Encoder::new(out, frames.size_px.x, frames.size_px.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(1, frames.per_sec)?;
    Ok(encoder.write_header()?)
}

impl Encoder for Apng {
    fn push(&mut self, frame: &RgbImage) -> Result<()> {
        self.count += 1;
        Ok(self.writer.write_image_data(frame)?)
    }

    /// The header counts the frames, which a run that may stop early knows only now.
    fn finish(mut self: Box<Self>) -> Result<()> {
        const END_CHUNK_BYTES: usize = 12;
        self.writer.finish()?;
        let mut header = Vec::new();
        write_header(&mut header, self.frames, self.count)?.finish()?;
        self.file.rewind()?;
        Ok(self.file.write_all(&header[..header.len() - END_CHUNK_BYTES])?)
    }
}
