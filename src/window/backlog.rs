//! What the GPU has yet to finish, and how long each part takes it.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::Gpu;

#[derive(Clone, Copy)]
pub enum Work {
    /// This many.
    Ticks(u64),
    Frame,
}

#[derive(Default)]
pub struct Backlog {
    /// Oldest first.
    entries: VecDeque<Entry>,
    last_finished: Option<Instant>,
}

struct Entry {
    work: Work,
    begun: Instant,
    /// The poll of the device that finds it done sets this.
    finished: Arc<OnceLock<Instant>>,
}

impl Backlog {
    /// Notes that all of `work`, whose recording started at `begun`, has been submitted.
    pub fn add(&mut self, gpu: &Gpu, work: Work, begun: Instant) {
        let finished = Arc::new(OnceLock::new());
        self.entries.push_back(Entry { work, begun, finished: finished.clone() });
        gpu.queue.on_submitted_work_done(move || _ = finished.set(Instant::now()));
    }

    /// The oldest work, if it is done, with its time. Waiting behind earlier work does not count.
    pub fn take_finished(&mut self) -> Option<(Work, Duration)> {
        let finished = *self.entries.front()?.finished.get()?;
        let Entry { work, begun, .. } = self.entries.pop_front()?;
        let started = self.last_finished.replace(finished).map_or(begun, |last| last.max(begun));
        Some((work, finished.saturating_duration_since(started)))
    }

    pub fn has_ticks(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.work, Work::Ticks(_)))
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}
