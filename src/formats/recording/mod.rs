//! Animations. A new kind is a module with an `Encoder`, and a line in `KINDS`.

mod apng;
mod ffmpeg;
mod gif;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use image::RgbImage;

use super::atomic::PendingFile;

type Start = fn(&PendingFile, Frames) -> Result<Box<dyn Encoder>>;

/// Each extension, and how to start writing such a file.
const KINDS: &[(&str, Start)] = &[
    ("gif", gif::start),
    ("png", apng::start),
    ("apng", apng::start),
    ("mp4", |file, frames| ffmpeg::start(file, frames, "-f mp4 -movflags +faststart")),
    ("mov", |file, frames| ffmpeg::start(file, frames, "-f mov")),
    ("mkv", |file, frames| ffmpeg::start(file, frames, "-f matroska")),
    ("webm", |file, frames| ffmpeg::start(file, frames, "-f webm -b:v 0 -crf 30")),
];

/// The extensions that an animation can have.
pub fn extensions() -> impl Iterator<Item = &'static str> {
    KINDS.iter().map(|kind| kind.0)
}

/// What all the frames of an animation share.
#[derive(Clone, Copy)]
struct Frames {
    size_px: UVec2,
    per_sec: u16,
}

/// An animation being written. Its file appears on [`finish`](Self::finish).
pub struct Recording {
    encoder: Box<dyn Encoder>,
    pending: PendingFile,
    path: PathBuf,
    size_px: UVec2,
}

impl Recording {
    /// Starts an animation, in the format that `path`'s extension names.
    pub fn create(path: &Path, size_px: UVec2, frames_per_sec: u16) -> Result<Self> {
        let pending = PendingFile::create(path)?;
        let extension = super::extension(path);
        let start = || {
            ensure!(frames_per_sec > 0, "it needs at least one frame a second");
            let (_, start) = KINDS.iter().find(|kind| kind.0 == extension).with_context(|| {
                format!("name it .{}", extensions().collect::<Vec<_>>().join(", ."))
            })?;
            start(&pending, Frames { size_px, per_sec: frames_per_sec })
        };
        let encoder = start().with_context(|| cannot_record(path))?;
        Ok(Self { encoder, pending, path: path.to_owned(), size_px })
    }

    /// Appends a frame, of the size given to [`create`](Self::create).
    pub fn push(&mut self, frame: &RgbImage) -> Result<()> {
        let (given, wanted) = (UVec2::from(frame.dimensions()), self.size_px);
        let mut push = || {
            ensure!(given == wanted, "its frames are {wanted} pixels, and this one is {given}");
            self.encoder.push(frame)
        };
        push().with_context(|| cannot_record(&self.path))
    }

    /// Ends the animation and moves it into place.
    pub fn finish(self) -> Result<()> {
        self.encoder.finish().with_context(|| cannot_record(&self.path))?;
        self.pending.commit()
    }
}

fn cannot_record(path: &Path) -> String {
    format!("cannot record {}", path.display())
}

trait Encoder: Send {
    fn push(&mut self, frame: &RgbImage) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<()>;
}
