//! `zandbak bench`: the product timed beside its yardsticks, in one run on one adapter.

mod beest;
mod frames;
mod jobs;
mod ticks;
mod worlds;
mod worst;

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;
use cpu_time::ProcessTime;
use serde::Serialize;
use zandbak_compute::Gpu;
use zandbak_compute::yardstick::Yardstick;

use crate::profile::{PassTime, summarise};

/// Each section's function times its own rows.
const SECTIONS: &[fn(&mut Bench) -> Result<()>] = &[
    ticks::full_motion,
    ticks::spouts,
    ticks::at_rest,
    ticks::whole_jobs,
    ticks::large_jobs,
    worst::mixture,
    ticks::built_in_worlds,
    beest::walk,
    frames::small_spout,
    jobs::demo,
];

const WARM_UP_TIME: Duration = Duration::from_millis(50);

/// A row of the table.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// What was timed.
    pub work: String,
    /// Time on the clock, for one tick, frame or call.
    pub wall_ms: f64,
    /// The process's CPU time for the same, which is what counts on a software adapter.
    pub cpu_ms: f64,
    /// How many times as fast as another row it is, and what that row is.
    pub speed_up: Option<(f64, &'static str)>,
    /// Each pass's times, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub passes: Vec<PassTime>,
}

/// A run of the benchmark.
pub struct Bench<'a> {
    gpu: Gpu,
    only: Vec<String>,
    with_passes: bool,
    report: &'a mut dyn FnMut(&Row) -> Result<()>,
}

/// A row to compare with, and its name.
type Reference<'a> = (Option<&'a Row>, &'static str);

const UNCOMPARED: Reference = (None, "");

impl<'a> Bench<'a> {
    /// Times the rows whose names hold any of `only`, or all of them, and shows each to `report`.
    /// Timing the passes slows the rows a little.
    pub fn new(
        gpu: &Gpu,
        only: Vec<String>,
        with_passes: bool,
        report: &'a mut dyn FnMut(&Row) -> Result<()>,
    ) -> Self {
        Self { gpu: gpu.clone(), only, with_passes, report }
    }

    /// The whole table.
    pub fn run(&mut self) -> Result<()> {
        SECTIONS.iter().try_for_each(|section| section(self))
    }

    fn wants(&self, work: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| work.contains(part))
    }

    /// Finishes earlier work, and brings a GPU that has idled through the set-up back to full clock.
    fn warm_up(&self) -> Result<()> {
        self.gpu.commands("flush uploads").submit()?.wait()?;
        if !self.gpu.is_software() {
            let mut floor = Yardstick::Floor.start(&self.gpu, 128);
            let start = Instant::now();
            while start.elapsed() < WARM_UP_TIME {
                floor.prepare(64)()?;
            }
        }
        Ok(())
    }

    /// Times `run`, which does the work `repeats` times, until the GPU has finished it too.
    fn measure(&self, work: &str, repeats: u64, run: impl FnOnce() -> Result<()>) -> Result<Row> {
        self.warm_up()?;
        if self.with_passes {
            self.gpu.profiler.start()?;
        }
        let (wall, cpu) = (Instant::now(), ProcessTime::now());
        run()?;
        self.gpu.wait()?;
        let [wall_ms, cpu_ms] =
            [wall.elapsed(), cpu.elapsed()].map(|took| took.as_secs_f64() * 1e3 / repeats as f64);
        let passes = summarise(&self.gpu.profiler.take());
        self.gpu.profiler.stop();
        Ok(Row { work: work.into(), wall_ms, cpu_ms, speed_up: None, passes })
    }

    /// The time that rows are compared by.
    fn cost_ms(&self, row: &Row) -> f64 {
        if self.gpu.is_software() { row.cpu_ms } else { row.wall_ms }
    }

    /// Reports the quickest of some rounds, since whatever else the machine does can only slow one.
    fn report_best(
        &mut self,
        rounds: u32,
        (other, name): Reference,
        mut round: impl FnMut(&Self) -> Result<Row>,
    ) -> Result<Row> {
        let mut best = round(self)?;
        for _ in 1..rounds {
            best = std::cmp::min_by(best, round(self)?, |a, b| {
                self.cost_ms(a).total_cmp(&self.cost_ms(b))
            });
        }
        best.speed_up = other.map(|other| (self.cost_ms(other) / self.cost_ms(&best), name));
        (self.report)(&best)?;
        Ok(best)
    }
}

impl Row {
    /// The line above a column of these.
    pub const HEADING: &str =
        "work                                              wall ms     cpu ms  speed";
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:<46}{:>11.3}{:>11.3}", self.work, self.wall_ms, self.cpu_ms)?;
        if let Some((ratio, other)) = self.speed_up {
            write!(formatter, "  {ratio:.2}x {other}")?;
        }
        self.passes.iter().try_for_each(|pass| write!(formatter, "\n    {pass}"))
    }
}

fn size_name(size: glam::UVec3) -> String {
    format!("{}x{}x{}", size.x, size.y, size.z)
}
