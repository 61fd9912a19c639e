//! The time that each pass took on the GPU in the latest frames, and the work that they did.

use std::collections::VecDeque;

use anyhow::Result;
use zandbak_compute::Commands;
use zandbak_compute::gpu::{Span, Timeline};
use zandbak_render::geometry::{Counts, PendingCounts};

use crate::profile::{PassTime, summarise};
use crate::{Gpu, Sandbox};

pub const FRAMES: usize = 120;
/// Enough for a steady table, and few enough to sort for each new frame.
const SUMMARISED_FRAMES: usize = 30;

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
}

impl Timings {
    pub fn toggle(&mut self, gpu: &Gpu) {
        gpu.profiler.stop();
        *self = Self { is_shown: !self.is_shown, ..Self::default() };
        if self.is_shown {
            self.complaint = gpu.profiler.start().err().map(|error| error.to_string());
        }
    }

    /// Asks what work the frame that was just recorded holds.
    pub fn count(&mut self, commands: &mut Commands, sandbox: &Sandbox) {
        let geometry = sandbox.geometry().filter(|_| self.is_shown);
        self.arriving = geometry.map(|geometry| geometry.counts(commands));
    }

    /// Drops the times of ticks that no frame will follow, which pile up while the window is hidden.
    pub fn skip(&self, gpu: &Gpu) {
        gpu.profiler.take();
    }

    /// Takes in the last frame's counts and times, once the GPU is idle, and says whether there was one.
    pub fn collect(&mut self, gpu: &Gpu) -> Result<bool> {
        let Some(counts) = self.arriving.take() else { return Ok(false) };
        self.work = counts.take()?;
        let mut spans = gpu.profiler.take();
        spans.retain(|span| span.timeline == Timeline::Gpu);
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
