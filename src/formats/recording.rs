//! Animations: GIF and animated PNG by ourselves, and video through ffmpeg.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use glam::UVec2;
use image::RgbImage;

use super::atomic::PendingFile;

/// Each video extension, with the arguments that make ffmpeg write it.
const VIDEOS: [(&str, &[&str]); 4] = [
    ("mp4", &["-f", "mp4", "-movflags", "+faststart"]),
    ("mov", &["-f", "mov"]),
    ("mkv", &["-f", "matroska"]),
    ("webm", &["-f", "webm", "-b:v", "0", "-crf", "30"]),
];

/// An animation being written. Its file appears on [`finish`](Self::finish).
pub struct Recording {
    encoder: Box<dyn Encoder>,
    pending: PendingFile,
    path: PathBuf,
}

impl Recording {
    /// Starts an animation, in the format that `path`'s extension names.
    pub fn create(path: &Path, size: UVec2, frames_per_sec: u16) -> Result<Self> {
        let pending = PendingFile::create(path)?;
        let extension = super::extension(path);
        let start = || -> Result<Box<dyn Encoder>> {
            let file = pending.file().try_clone()?;
            Ok(match (extension.as_str(), VIDEOS.iter().find(|video| video.0 == extension)) {
                ("gif", _) => Box::new(Gif::start(file, size, frames_per_sec)?),
                ("png" | "apng", _) => Box::new(Apng::start(file, size, frames_per_sec)?),
                (_, Some((_, format))) => {
                    Box::new(Ffmpeg::start(pending.draft_path(), format, size, frames_per_sec)?)
                }
                _ => bail!("name it .gif, .png, .apng, .{}", VIDEOS.map(|v| v.0).join(", .")),
            })
        };
        let encoder = start().with_context(|| cannot_record(path))?;
        Ok(Self { encoder, pending, path: path.to_owned() })
    }

    /// Appends a frame, of the size given to [`create`](Self::create).
    pub fn push(&mut self, frame: &RgbImage) -> Result<()> {
        self.encoder.push(frame).with_context(|| cannot_record(&self.path))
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

struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    size: glam::U16Vec2,
    frames_per_sec: u64,
    frames: u64,
}

impl Gif {
    fn start(file: File, size: UVec2, frames_per_sec: u16) -> Result<Self> {
        ensure!(frames_per_sec <= 50, "a GIF plays at most 50 frames a second");
        let size = glam::U16Vec2::try_from(size).context("the frame is too large for a GIF")?;
        let mut encoder = gif::Encoder::new(BufWriter::new(file), size.x, size.y, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, size, frames_per_sec: frames_per_sec.into(), frames: 0 })
    }
}

impl Encoder for Gif {
    fn push(&mut self, frame: &RgbImage) -> Result<()> {
        const QUANTIZER_SPEED: i32 = 20;
        let mut frame =
            gif::Frame::from_rgb_speed(self.size.x, self.size.y, frame, QUANTIZER_SPEED);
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

struct Apng {
    writer: png::Writer<File>,
    file: File,
    size: UVec2,
    frames_per_sec: u16,
    frames: u32,
}

impl Apng {
    fn start(file: File, size: UVec2, frames_per_sec: u16) -> Result<Self> {
        let writer = Self::header(file.try_clone()?, size, frames_per_sec, u32::MAX)?;
        Ok(Self { writer, file, size, frames_per_sec, frames: 0 })
    }

    fn header<W: Write>(out: W, size: UVec2, rate: u16, frames: u32) -> Result<png::Writer<W>> {
        let mut encoder = png::Encoder::new(out, size.x, size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_animated(frames, 0)?;
        encoder.set_frame_delay(1, rate)?;
        Ok(encoder.write_header()?)
    }
}

impl Encoder for Apng {
    fn push(&mut self, frame: &RgbImage) -> Result<()> {
        self.frames += 1;
        Ok(self.writer.write_image_data(frame)?)
    }

    /// The header counts the frames, which a run that may stop early knows only now.
    fn finish(mut self: Box<Self>) -> Result<()> {
        const END_CHUNK_BYTES: usize = 12;
        self.writer.finish()?;
        let mut header = Vec::new();
        Self::header(&mut header, self.size, self.frames_per_sec, self.frames)?.finish()?;
        self.file.rewind()?;
        Ok(self.file.write_all(&header[..header.len() - END_CHUNK_BYTES])?)
    }
}

struct Ffmpeg {
    process: Child,
    messages: File,
}

impl Ffmpeg {
    fn start(draft: &Path, format: &[&str], size: UVec2, frames_per_sec: u16) -> Result<Self> {
        let messages = tempfile::tempfile()?;
        let mut command = Command::new("ffmpeg");
        command
            .args(["-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24"])
            .args(["-video_size", &format!("{}x{}", size.x, size.y)])
            .args(["-framerate", &frames_per_sec.to_string(), "-i", "-"])
            // What every player takes, which needs even sides.
            .args(["-pix_fmt", "yuv420p", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2"])
            .args(format)
            // An absolute path cannot pass for an option or a protocol.
            .arg(std::path::absolute(draft)?)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(messages.try_clone()?);
        // Ctrl-C is for us alone, so that we can still end the video properly.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let process = command
            .spawn()
            .context("video needs ffmpeg, which did not start; a .gif or a .png needs nothing")?;
        Ok(Self { process, messages })
    }

    fn wait(&mut self) -> Result<()> {
        let status = self.process.wait()?;
        let mut messages = String::new();
        self.messages.rewind()?;
        self.messages.read_to_string(&mut messages)?;
        ensure!(status.success(), "ffmpeg failed ({status}): {}", messages.trim());
        Ok(())
    }
}

impl Encoder for Ffmpeg {
    fn push(&mut self, frame: &RgbImage) -> Result<()> {
        let input = self.process.stdin.as_mut().context("ffmpeg has ended")?;
        input.write_all(frame).or_else(|error| self.wait().and(Err(error.into())))
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.wait()
    }
}

impl Drop for Ffmpeg {
    /// An abandoned video must be closed before its draft is removed.
    fn drop(&mut self) {
        self.process.wait().ok();
    }
}
