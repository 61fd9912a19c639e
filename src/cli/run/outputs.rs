//! What a run writes: along the way, and at its end.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use zandbak::formats::dump::{self, Dump, Part};
use zandbak::{Sandbox, World};

use crate::cli::{note, print};

#[derive(Args, Default)]
#[command(next_help_heading = "Results")]
pub struct OutputOptions {
    /// Write the final world as .zbk, .npy or .vox
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object: the hash, the counts of cells, the beests and more
    #[arg(long)]
    stats: bool,
    /// Write the final buffers: cells, faces, draws, color, depth and stats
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

impl OutputOptions {
    /// Fails before a long run, and not after it.
    pub fn check_paths(&self) -> Result<()> {
        self.save.as_deref().map(World::check_save_path).transpose()?;
        Ok(())
    }
}

pub struct Outputs<'a> {
    options: &'a OutputOptions,
    dump: Dump,
    /// The tick of the last dump of a series.
    dumped_at: Option<u64>,
    first_tick: u64,
}

impl<'a> Outputs<'a> {
    pub fn start(
        options: &'a OutputOptions,
        _sandbox: &Sandbox,
        ticks: RangeInclusive<u64>,
    ) -> Result<Self> {
        options.dump.as_deref().map(dump::create_folder).transpose()?;
        let mut dump = Dump { raw: options.dump_raw, ..Dump::default() };
        dump.parts.retain(|part| options.dump_only.is_empty() || options.dump_only.contains(part));
        Ok(Self { options, dump, dumped_at: None, first_tick: *ticks.start() })
    }

    /// The next tick at which [`Outputs::at_tick`] has something to do.
    pub fn next_tick_after(&self, tick: u64) -> Option<u64> {
        let periods = [self.options.dump_every].into_iter().flatten();
        periods
            .filter_map(|period| tick.checked_add(1)?.checked_next_multiple_of(period.get()))
            .min()
    }

    pub fn at_tick(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        let tick = sandbox.tick();
        let is_due = |period: Option<NonZeroU64>| period.is_some_and(|period| tick % period == 0);
        if is_due(self.options.dump_every) && tick > self.first_tick {
            self.write_dump(sandbox)?;
        }
        Ok(())
    }

    /// Writes what was asked for at the end, the hardest to make again first.
    pub fn finish(mut self, sandbox: &mut Sandbox) -> Result<()> {
        let OutputOptions { save, stats, .. } = self.options;
        let world = (save.is_some() || *stats).then(|| sandbox.world()).transpose()?;
        if let Some((world, path)) = world.as_ref().zip(save.as_ref()) {
            world.save(path)?;
        }
        if self.dumped_at != Some(sandbox.tick()) {
            self.write_dump(sandbox)?;
        }
        if let Some(world) = world.filter(|_| *stats) {
            print(serde_json::to_string(&sandbox.stats_of(&world)?)?)?;
        }
        Ok(sandbox.gpu().wait()?)
    }

    /// Keeps what can be kept of a run that was cut short.
    pub fn salvage(self, sandbox: &Sandbox) -> Result<()> {
        if let Some(path) = &self.options.save {
            sandbox.world()?.save(path)?;
            note(format_args!("saved the state reached to {}", path.display()));
        }
        Ok(())
    }

    fn write_dump(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        let Some(folder) = &self.options.dump else { return Ok(()) };
        self.dumped_at = Some(sandbox.tick());
        match self.options.dump_every {
            Some(_) => self.dump.write(sandbox, &dump::folder_of_tick(folder, sandbox.tick())),
            None => self.dump.write(sandbox, folder),
        }
    }
}
