//! Animated GIF, with a palette for each frame.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result, ensure};
use glam::U16Vec2;
use image::RgbImage;

use super::{Encoder, Frames};
use crate::formats::atomic::PendingFile;

struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    size_px: U16Vec2,
    frames_per_sec: u64,
    frames: u64,
}

pub(super) fn start(pending: &PendingFile, frames: Frames) -> Result<Box<dyn Encoder>> {
    ensure!(frames.per_sec <= 50, "a GIF plays at most 50 frames a second");
    let size_px = U16Vec2::try_from(frames.size_px).context("the frame is too large for a GIF")?;
    let file = BufWriter::new(pending.file().try_clone()?);
    let mut encoder = gif::Encoder::new(file, size_px.x, size_px.y, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    Ok(Box::new(Gif { encoder, size_px, frames_per_sec: frames.per_sec.into(), frames: 0 }))
}

impl Encoder for Gif {
    fn push(&mut self, frame: &RgbImage) -> Result<()> {
        const QUANTIZER_SPEED: i32 = 20;
        let mut frame =
            gif::Frame::from_rgb_speed(self.size_px.x, self.size_px.y, frame, QUANTIZER_SPEED);
        // Delays are whole hundredths of a second, so vary them to keep the average right.
        let starts_at = |frame: u64| frame * 100 / self.frames_per_sec;
        frame.delay = (starts_at(self.frames + 1) - starts_at(self.frames)) as u16;
        self.frames += 1;
        Ok(self.encoder.write_frame(&frame)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}
