//! `--dump`: the buffers at the end, or a series of them.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use zandbak::internal::formats::Outputs;
use zandbak::internal::formats::dump::{self, Dump, Moment, Part};

use super::output::next_multiple;

#[derive(Args)]
pub struct DumpOptions {
    /// Write the final buffers: cells, color, depth, stats, draws and faces
    #[arg(long, value_name = "DIR")]
    dump: Option<PathBuf>,
    /// Write a series instead, as DIR/000120/, on each multiple of N and at the end
    #[arg(long, value_name = "N", requires = "dump")]
    dump_every: Option<NonZeroU64>,
    /// Write only these files of a dump, such as cells,stats
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "dump")]
    dump_only: Vec<Part>,
    /// Add each labelled GPU buffer verbatim, with its layout
    #[arg(long, requires = "dump")]
    dump_raw: bool,
}

impl DumpOptions {
    /// Keeps what earlier runs dumped from passing for this one's, until it is safe to remove.
    pub fn mark_stale(&self) -> Result<()> {
        self.dump.iter().try_for_each(|folder| dump::mark_stale(folder))
    }

    /// Removes it, once every input is known and every output is claimed.
    pub fn clear(&self, first_tick: u64, outputs: &Outputs) -> Result<()> {
        let kept_tick = self.kept_tick(first_tick);
        self.dump.iter().try_for_each(|folder| self.dump().clear(folder, kept_tick, outputs))
    }

    /// A series that starts after tick 0 is resumed, and keeps its ticks up to there.
    fn kept_tick(&self, first_tick: u64) -> Option<u64> {
        self.dump_every.and(Some(first_tick)).filter(|&tick| tick > 0)
    }

    /// Makes the folder, in which other outputs may be meant to go.
    pub fn create_folder(&self) -> Result<()> {
        let Some(folder) = &self.dump else { return Ok(()) };
        zandbak::internal::formats::outputs::check_extension(folder, &[])?;
        dump::create_folder(folder)
    }

    pub fn claim(&self, outputs: &mut Outputs, ticks: &RangeInclusive<u64>) -> Result<()> {
        let (Some(folder), dump) = (&self.dump, self.dump()) else { return Ok(()) };
        let earlier = dump.earlier(folder, self.kept_tick(*ticks.start()))?;
        let Some(period) = self.dump_every else {
            outputs.folder(folder, |name| dump.writes(name))?;
            return dump.check_room(folder, &earlier);
        };
        outputs.folder(folder, |name| {
            let mut parts = name.components();
            let tick = parts.next().and_then(|first| dump::tick_named(first.as_ref()));
            let rest = parts.as_path();
            tick.is_some_and(|tick| ticks.contains(&tick))
                && (rest == Path::new("") || dump.writes(rest))
        })?;
        let is_due = |tick: &u64| {
            tick > ticks.start()
                && ticks.contains(tick)
                && (*tick % period == 0 || tick == ticks.end())
        };
        let mut in_the_way = dump::numbered_folders(folder)?.into_iter().filter(is_due);
        in_the_way
            .try_for_each(|tick| dump.check_room(&dump::folder_of_tick(folder, tick), &earlier))
    }

    pub fn start<'a>(&'a self, first_tick: u64, outputs: &'a Outputs) -> Option<Dumps<'a>> {
        let (folder, dump, period) = (self.dump.as_deref()?, self.dump(), self.dump_every);
        Some(Dumps { folder, dump, period, outputs, first_tick, last_dumped: None })
    }

    fn dump(&self) -> Dump {
        let mut dump = Dump { raw: self.dump_raw, ..Dump::default() };
        dump.parts.retain(|part| self.dump_only.is_empty() || self.dump_only.contains(part));
        dump
    }
}

pub struct Dumps<'a> {
    folder: &'a Path,
    dump: Dump,
    period: Option<NonZeroU64>,
    outputs: &'a Outputs<'a>,
    first_tick: u64,
    last_dumped: Option<u64>,
}

impl Dumps<'_> {
    pub fn next_stop_after(&self, tick: u64) -> Option<u64> {
        next_multiple(self.period?, tick)
    }

    pub fn is_due(&self, tick: u64) -> bool {
        tick > self.first_tick && self.period.is_some_and(|period| tick % period == 0)
    }

    /// Writes the dump of this tick, unless it is there already.
    pub fn write(&mut self, moment: &mut Moment, tick: u64) -> Result<()> {
        if self.last_dumped.replace(tick) == Some(tick) {
            return Ok(());
        }
        if self.period.is_none() {
            return self.dump.write_moment(moment, self.folder);
        }
        let folder = dump::folder_of_tick(self.folder, tick);
        if tick == self.first_tick {
            // A resumed series that ends where it starts had kept this tick.
            self.dump.clear(&folder, None, self.outputs)?;
        }
        self.dump.write_moment(moment, &folder)
    }
}
