//! A long run's progress bar.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A shorter run shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(300);

pub struct Progress {
    /// It draws on standard error, and only on a terminal.
    bar: ProgressBar,
    first_tick: u64,
    started: Instant,
}

impl Progress {
    pub fn start(ticks: &RangeInclusive<u64>) -> Result<Self> {
        let (first_tick, last_tick) = ticks.clone().into_inner();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} ticks, {eta} left")?;
        let bar = ProgressBar::new(last_tick - first_tick).with_style(style);
        Ok(Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            first_tick,
            started: Instant::now(),
        })
    }

    pub fn reach(&self, tick: u64) {
        if self.started.elapsed() > QUIET_TIME {
            self.bar.set_position(tick - self.first_tick);
        }
    }
}
