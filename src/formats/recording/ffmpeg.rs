//! Video, by piping raw frames to ffmpeg.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use image::RgbImage;

use super::{Encoder, Frames};
use crate::formats::atomic::PendingFile;

/// Left alone, ffmpeg converts by BT.601 and says nothing of it, and players assume BT.709.
const TO_BT709: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
/// New versions take the tags from the frames, and old ones from here.
const BT709_TAGS: &str =
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

struct Ffmpeg {
    process: Child,
    messages: File,
}

/// `format` is the arguments that make ffmpeg write one kind of video.
pub(super) fn start(
    pending: &PendingFile,
    frames: Frames,
    format: &str,
) -> Result<Box<dyn Encoder>> {
    let messages = tempfile::tempfile()?;
    let mut command = Command::new("ffmpeg");
    command
        .args(["-y", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb24"])
        .args(["-video_size", &format!("{}x{}", frames.size_px.x, frames.size_px.y)])
        .args(["-framerate", &frames.per_sec.to_string(), "-i", "-"])
        // What every player takes, which needs even sides.
        .args(["-pix_fmt", "yuv420p", "-vf", &format!("pad=ceil(iw/2)*2:ceil(ih/2)*2,{TO_BT709}")])
        .args(BT709_TAGS.split(' '))
        .args(format.split(' '))
        // An absolute path cannot pass for an option or a protocol.
        .arg(std::path::absolute(pending.draft_path())?)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(messages.try_clone()?);
    // Ctrl-C is for us alone, so that we can still end the video properly.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            CREATE_NEW_PROCESS_GROUP,
        );
    }
    let process = command
        .spawn()
        .context("video needs ffmpeg, which did not start; a .gif or a .png needs nothing")?;
    Ok(Box::new(Ffmpeg { process, messages }))
}

impl Ffmpeg {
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
