//! `--draw-every`, `--trace` and `--capture`.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use zandbak::internal::formats::Outputs;
use zandbak::internal::profile::{Capture, PassTime, Trace, require_renderdoc};
use zandbak::{Sandbox, View};

use super::output::{Ending, Output, next_multiple};
use crate::cli::note;

#[derive(Args)]
#[command(next_help_heading = "Profiling")]
pub struct ProfileOptions {
    /// Build faces and draw as the window does, every N ticks
    #[arg(long, value_name = "N")]
    draw_every: Option<NonZeroU64>,
    /// Write each pass's GPU time, and the CPU's spans, as a Chrome trace
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Under RenderDoc, capture the last tick and its frame
    #[arg(long)]
    capture: bool,
    /// Capture the tick that ends at TICK instead
    #[arg(long, value_name = "TICK")]
    capture_at: Option<u64>,
}

impl ProfileOptions {
    pub fn claim(&self, outputs: &mut Outputs) -> Result<()> {
        self.trace.iter().try_for_each(|path| outputs.file(path, &["json"]))
    }

    pub fn start(
        &self,
        sandbox: &Sandbox,
        view: &View,
        ticks: &RangeInclusive<u64>,
    ) -> Result<Profile<'_>> {
        let capture_at = self.capture_at.or(self.capture.then_some(*ticks.end()));
        if let Some(tick) = capture_at {
            let (first, last) = (ticks.start(), ticks.end());
            ensure!(
                ticks.contains(&tick),
                "--capture-at {tick} is not in this run, which covers ticks {first} to {last}"
            );
            require_renderdoc()?;
        }
        let start_trace = |path| anyhow::Ok((Trace::start(sandbox.gpu())?, path));
        let trace = self.trace.as_deref().map(start_trace).transpose()?;
        Ok(Profile {
            draw_every: self.draw_every,
            view: view.clone(),
            trace,
            capture_at,
            capture: None,
        })
    }
}

pub struct Profile<'a> {
    draw_every: Option<NonZeroU64>,
    view: View,
    trace: Option<(Trace, &'a Path)>,
    /// The tick that is still to be captured.
    capture_at: Option<u64>,
    capture: Option<Capture>,
}

impl Profile<'_> {
    fn draw(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        sandbox.draw_offscreen(&self.view)?;
        if let Some(((trace, _), geometry)) = self.trace.as_mut().zip(sandbox.geometry()) {
            let mut commands = sandbox.gpu().commands("count remeshed chunks");
            let counts = geometry.counts(&mut commands);
            commands.submit()?;
            trace.count("remeshed chunks", counts.take()?.remeshed_chunks.into());
        }
        Ok(())
    }

    /// Ends the capture with a frame. With no tick before it, the frame is all that it holds.
    fn capture_frame(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        let _capture = self.capture.take().map_or_else(|| Capture::start(sandbox.gpu()), Ok)?;
        self.capture_at = None;
        self.draw(sandbox)
    }
}

impl Output for Profile<'_> {
    fn next_stop_after(&self, tick: u64) -> Option<u64> {
        let frame = self.draw_every.and_then(|period| next_multiple(period, tick));
        let capture = self.capture_at.map(|at| at.saturating_sub(1).max(tick.saturating_add(1)));
        frame.into_iter().chain(capture).min()
    }

    fn at_stop(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        let tick = sandbox.tick();
        if self.capture_at == Some(tick) {
            self.capture_frame(sandbox)?;
        } else if self.capture_at.is_some_and(|at| at.checked_sub(1) == Some(tick)) {
            // A first frame builds every face, and so is like no other.
            self.draw(sandbox)?;
            self.capture = Some(Capture::start(sandbox.gpu())?);
        } else if self.draw_every.is_some_and(|period| tick % period == 0) {
            self.draw(sandbox)?;
        }
        if let Some((trace, _)) = &mut self.trace {
            trace.count("awake chunks", sandbox.activity()?.take()?.chunks.into());
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, sandbox: &mut Sandbox, ending: Ending) -> Result<()> {
        if self.capture_at.is_some() && ending == Ending::Complete {
            note(
                "the world came to rest before the tick to capture, so its last frame is captured",
            );
            self.capture_frame(sandbox)?;
        }
        if let Some((trace, path)) = self.trace {
            let summary = trace.write(path)?;
            note(PassTime::HEADING);
            summary.iter().for_each(note);
        }
        Ok(sandbox.gpu().wait()?)
    }
}
