//! `--log`: measurements along the way.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use zandbak::internal::formats::Outputs;
use zandbak::internal::formats::log::{EXTENSIONS, Log};
use zandbak::{Action, Edits, Sandbox};

use super::output::{Ending, Output, all_of, next_multiple};

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct LogOptions {
    /// Write counts, awake chunks and beests by tick, as .csv or .jsonl
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Log the first tick, each multiple of N, and the last
    #[arg(long, value_name = "N", requires = "log", default_value = "1")]
    log_every: NonZeroU64,
}

impl LogOptions {
    pub fn claim(&self, outputs: &mut Outputs) -> Result<()> {
        let Some(path) = &self.log else { return Ok(()) };
        outputs.file(path, EXTENSIONS)?;
        Log::check_path(path)
    }

    pub fn start(&self, sandbox: &Sandbox, edits: &Edits) -> Result<Option<Logging>> {
        let Some(path) = &self.log else { return Ok(None) };
        let added = edits.all().iter().filter(|(_, action)| matches!(action, Action::AddBeest(_)));
        let log = Log::create(path, sandbox, sandbox.beests().len() + added.count())?;
        Ok(Some(Logging { log, period: self.log_every, last_logged: None }))
    }
}

pub struct Logging {
    log: Log,
    period: NonZeroU64,
    last_logged: Option<u64>,
}

impl Logging {
    fn add(&mut self, sandbox: &Sandbox) -> Result<()> {
        let is_new = self.last_logged.replace(sandbox.tick()) != Some(sandbox.tick());
        if is_new { self.log.add(sandbox) } else { Ok(()) }
    }
}

impl Output for Logging {
    fn next_stop_after(&self, tick: u64) -> Option<u64> {
        next_multiple(self.period, tick)
    }

    fn at_stop(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        let is_due = self.last_logged.is_none() || sandbox.tick() % self.period == 0;
        if is_due { self.add(sandbox) } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>, sandbox: &mut Sandbox, _: Ending) -> Result<()> {
        all_of([self.add(sandbox), self.log.finish()])
    }
}
