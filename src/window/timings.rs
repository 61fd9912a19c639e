//! The time that each pass took on the GPU in the latest frames, and the work that they did.

use std::collections::VecDeque;

use anyhow::Result;
use zandbak_compute::gpu::{Span, Timeline};
use zandbak_render::geometry::{Counts, PendingCounts};

use super::gui;
use crate::profile::{PassTime, summarise};
use crate::{Gpu, Sandbox};

pub const FRAMES: usize = 120;
/// Enough for a steady table, and few enough to sort for each new frame.
const SUMMARISED_FRAMES: usize = 30;
const MOST_PASSES_A_FRAME: usize = 4096;

#[derive(Default)]
pub struct Timings {
    pub is_shown: bool,
    /// Why there are no times.
    pub complaint: Option<String>,
    /// The passes of each of the latest frames, with the ticks before it.
    pub frames: VecDeque<Vec<Span>>,
    /// The costliest first.
    pub summary: Vec<PassTime>,
    pub work: Counts,
    arriving: Option<PendingCounts>,
    /// The passes that have run since the last of those frames.
    later: Vec<Span>,
}

impl Timings {
    pub fn toggle(&mut self, gpu: &Gpu) {
        gpu.profiler.stop();
        *self = Self { is_shown: !self.is_shown, ..Self::default() };
        if self.is_shown {
            self.complaint = gpu.profiler.start().err().map(|error| error.to_string());
        }
    }

    /// Asks what work the picture that was just presented holds.
    pub fn count(&mut self, sandbox: &Sandbox) -> Result<()> {
        let Some(geometry) = sandbox.geometry().filter(|_| self.is_shown) else { return Ok(()) };
        let mut commands = sandbox.gpu().commands("count quads");
        let counts = geometry.counts(&mut commands);
        self.arriving = commands.submit().map(|_| Some(counts))?;
        Ok(())
    }

    /// Takes in that frame's counts and times, if they have arrived, and says whether they had.
    pub fn collect(&mut self, gpu: &Gpu) -> Result<bool> {
        self.later
            .extend(gpu.profiler.take().into_iter().filter(|it| it.timeline == Timeline::Gpu));
        // While the window is hidden, no frame follows the ticks.
        self.later.drain(..self.later.len().saturating_sub(MOST_PASSES_A_FRAME));
        let Some(counts) = self.arriving.take_if(|it| it.is_ready()) else { return Ok(false) };
        self.work = counts.take()?;
        let end = self.later.iter().rposition(|span| span.label == gui::PASS);
        let spans: Vec<Span> = self.later.drain(..end.map_or(0, |last| last + 1)).collect();
        if !spans.is_empty() {
            self.frames.push_back(spans);
            self.frames.drain(..self.frames.len().saturating_sub(FRAMES));
            let recent = self.frames.iter().rev().take(SUMMARISED_FRAMES).flatten();
            self.summary = summarise(&recent.cloned().collect::<Vec<_>>());
            self.summary.sort_by(|a, b| b.total_ms.total_cmp(&a.total_ms));
        }
        Ok(true)
    }
}
