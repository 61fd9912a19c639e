//! Recording the picture as an animation, which another thread encodes.

use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use glam::UVec2;
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};
use zandbak_compute::gpu::Readback;

use super::write_then_tell;
use crate::TICKS_PER_SEC;
use crate::formats::Outputs;
use crate::formats::recording::{self, Recording};
use crate::window::dialogs::Browser;
use crate::window::editor::Editor;

const FRAMES_PER_SEC: u16 = 30;
/// With this many frames still to encode, the window waits.
const MOST_FRAMES_WAITING: usize = 4;

/// Asks where to record to, or stops.
pub fn toggle(editor: &mut Editor) {
    if editor.film.is_some() { stop(editor) } else { Browser::to_record(editor) }
}

pub fn start(editor: &mut Editor, path: PathBuf) -> Result<()> {
    let extensions: Vec<_> = recording::extensions().collect();
    Outputs::sparing(&editor.session.document().inputs).file(&path, &extensions)?;
    editor.film = Some(Film::start(path, editor.window_size, editor.session.sandbox().tick())?);
    editor.wants_picture = true;
    editor.notices.tell("Recording whenever the picture changes. F7 stops");
    Ok(())
}

pub fn stop(editor: &mut Editor) {
    if let Some(film) = editor.film.take() {
        write_then_tell(editor, format!("Saved {}", film.path.display()), || film.finish());
    }
}

/// Adds `picture` to the recording, if there is one.
pub fn expose(editor: &mut Editor, picture: &wgpu::Texture) -> Result<()> {
    let Some(film) = &mut editor.film else { return Ok(()) };
    let mut commands = editor.session.gpu().commands("record a frame");
    let pixels = commands.read_texture(picture);
    commands.submit()?;
    (film.frames, film.last_tick) = (film.frames + 1, editor.session.sandbox().tick());
    if film.reel.send((UVec2::new(picture.width(), picture.height()), pixels)).is_err() {
        // The encoder has failed, and will say why.
        stop(editor);
    }
    Ok(())
}

pub struct Film {
    path: PathBuf,
    pub frames: u32,
    last_tick: u64,
    reel: SyncSender<(UVec2, Readback)>,
    encoder: JoinHandle<Result<()>>,
}

impl Film {
    pub const FRAME: Duration = Duration::from_micros(1_000_000 / FRAMES_PER_SEC as u64);

    /// Frames of another size than this are fitted to it.
    fn start(path: PathBuf, size: UVec2, tick: u64) -> Result<Self> {
        let mut recording = Recording::create(&path, size, FRAMES_PER_SEC)?;
        let (reel, frames) = sync_channel::<(UVec2, Readback)>(MOST_FRAMES_WAITING);
        let encoder = std::thread::spawn(move || {
            for (drawn, pixels) in frames {
                let frame = RgbaImage::from_raw(drawn.x, drawn.y, pixels.take()?);
                let mut frame = DynamicImage::from(frame.context("a frame was cut short")?);
                if drawn != size {
                    frame = frame.resize_to_fill(size.x, size.y, FilterType::Triangle);
                }
                recording.push(&frame.into())?;
            }
            recording.finish()
        });
        Ok(Self { path, frames: 0, last_tick: tick, reel, encoder })
    }

    /// How many more ticks may run before the next frame, for it to play at this speed.
    pub fn ticks_allowed(&self, tick: u64, speed: f64) -> u64 {
        let per_frame =
            (speed * f64::from(TICKS_PER_SEC) / f64::from(FRAMES_PER_SEC)).ceil() as u64;
        per_frame.saturating_sub(tick.saturating_sub(self.last_tick))
    }

    /// Waits for the encoder.
    fn finish(self) -> Result<()> {
        drop(self.reel);
        self.encoder.join().map_err(|_| anyhow!("the recording stopped short"))?
    }
}
