//! Recording the picture as an animation, which another thread encodes.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use glam::UVec2;
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};
use zandbak_compute::gpu::Readback;

use super::write_then_tell;
use crate::TICKS_PER_SEC;
use crate::formats::Outputs;
use crate::formats::recording::{self, Recording};
use crate::window::dialogs::FileDialog;
use crate::window::editor::Editor;
use crate::window::rewind;

const FRAMES_PER_SEC: u16 = 30;
/// With this many frames still to encode, the window waits.
const MOST_FRAMES_WAITING: usize = 4;

/// Asks where to record to, or stops.
pub fn toggle(editor: &mut Editor) {
    if editor.film.is_some() { stop(editor) } else { FileDialog::to_record(editor) }
}

pub fn start(editor: &mut Editor, path: PathBuf) -> Result<()> {
    let extensions: Vec<_> = recording::extensions().collect();
    Outputs::sparing(&editor.session.document().inputs).file(&path, &extensions)?;
    editor.film = Some(Film::start(path, editor.window_size, editor.session.sandbox().tick())?);
    editor.wants_picture = true;
    editor.notices.tell("Recording whenever the picture changes. F7 stops");
    Ok(())
}

/// Records the timeline's range, from the window's camera and at its speed, and then stops.
pub fn start_range(editor: &mut Editor, path: PathBuf) -> Result<()> {
    let (ticks, speed) = (rewind::range(editor), editor.pace.speed());
    ensure!(ticks.start() < ticks.end(), "there is nothing to record: no time has passed");
    stop(editor);
    start(editor, path)?;
    editor
        .film
        .iter_mut()
        .for_each(|film| film.script = Some(Script { ticks: ticks.clone(), speed }));
    editor.notices.tell(format!("Recording the range at {speed}\u{d7}. F7 stops"));
    direct(editor)
}

/// If a range is being recorded, heads for the tick of its next frame, or stops after its last.
pub fn direct(editor: &mut Editor) -> Result<()> {
    let Some(Film { script: Some(script), frames, .. }) = &editor.film else { return Ok(()) };
    let ticks = editor.session.timeline().ticks();
    match script.time_of(*frames).filter(|(tick, _)| ticks.contains(tick)) {
        Some((tick, _)) => rewind::go_to(editor, tick).inspect_err(|_| stop(editor))?,
        None => stop(editor),
    }
    editor.wants_picture = true;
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
    let tick = editor.session.sandbox().tick();
    if film.is_of_range() && film.lag_at(tick).is_none() {
        return Ok(());
    }
    let mut commands = editor.session.gpu().commands("record a frame");
    let pixels = commands.read_texture(picture);
    commands.submit()?;
    (film.frames, film.last_tick) = (film.frames + 1, tick);
    if film.reel.send((UVec2::new(picture.width(), picture.height()), pixels)).is_err() {
        // The encoder has failed, and will say why.
        stop(editor);
    }
    Ok(())
}

/// A range of the timeline, and how fast it is to play.
struct Script {
    ticks: RangeInclusive<u64>,
    speed: f64,
}

impl Script {
    /// The first tick that is not before a frame, and the share of a tick by which the frame lags it.
    fn time_of(&self, frame: u32) -> Option<(u64, f32)> {
        const PARTS: u64 = 1000;
        let parts = u64::from(frame) * (ticks_per_frame(self.speed) * PARTS as f64).round() as u64;
        let tick = self.ticks.start() + parts.div_ceil(PARTS);
        let lag = (parts.next_multiple_of(PARTS) - parts) as f32 / PARTS as f32;
        self.ticks.contains(&tick).then_some((tick, lag))
    }
}

fn ticks_per_frame(speed: f64) -> f64 {
    speed * f64::from(TICKS_PER_SEC) / f64::from(FRAMES_PER_SEC)
}

pub struct Film {
    path: PathBuf,
    pub frames: u32,
    last_tick: u64,
    script: Option<Script>,
    /// Each picture, with its size.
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
                let frame =
                    RgbaImage::from_raw(drawn.x, drawn.y, pixels.idle_until_ready()?.take()?);
                let mut frame = DynamicImage::from(frame.context("a frame was cut short")?);
                if drawn != size {
                    frame = frame.resize_to_fill(size.x, size.y, FilterType::Triangle);
                }
                recording.push(&frame.into())?;
            }
            recording.finish()
        });
        Ok(Self { path, frames: 0, last_tick: tick, script: None, reel, encoder })
    }

    pub fn is_of_range(&self) -> bool {
        self.script.is_some()
    }

    /// The lag of the range's next frame, if that is drawn from this tick.
    pub fn lag_at(&self, tick: u64) -> Option<f32> {
        let (due, lag) = self.script.as_ref()?.time_of(self.frames)?;
        (due == tick).then_some(lag)
    }

    /// How many more ticks may run before the next frame, for it to play at this speed.
    pub fn ticks_allowed(&self, tick: u64, speed: f64) -> u64 {
        let per_frame = ticks_per_frame(speed).ceil() as u64;
        per_frame.saturating_sub(tick.saturating_sub(self.last_tick))
    }

    /// Waits for the encoder.
    fn finish(self) -> Result<()> {
        drop(self.reel);
        self.encoder.join().map_err(|_| anyhow!("the recording stopped short"))?
    }
}
