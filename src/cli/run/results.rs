//! `--save`, `--png`, `--depth`, `--stats` and `--dump`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use zandbak::internal::formats::dump::{self, Dump, Moment, Part};
use zandbak::internal::formats::{Format, atomic};
use zandbak::{Sandbox, View, World};

use super::output::{Output, next_multiple};
use crate::cli::{note, print};

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct ResultOptions {
    /// Write the final world as .zbk, .npy or .vox
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Draw the final frame
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Write that frame's depth, in cells from the eye, as .npy
    #[arg(long, value_name = "FILE")]
    pub depth: Option<PathBuf>,
    /// Print one JSON object: the hash, the counts of cells, the beests and more
    #[arg(long)]
    stats: bool,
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

impl ResultOptions {
    /// Fails before a long run, and not after it.
    pub fn start(&self, sandbox: &Sandbox, view: &View) -> Result<Results<'_>> {
        // The other files may be meant to go in this folder.
        self.dump.as_deref().map(dump::create_folder).transpose()?;
        self.save.as_deref().map(World::check_save_path).transpose()?;
        for (path, extension) in [(&self.png, "png"), (&self.depth, "npy")] {
            let Some(path) = path else { continue };
            let is_apt =
                Format::named_by(path).is_none_or(|named| named.extensions[0] == extension);
            ensure!(is_apt, "cannot write {}: name it .{extension}", path.display());
            atomic::check_writable(path)?;
        }
        let mut dump = Dump { raw: self.dump_raw, view: view.clone(), ..Dump::default() };
        dump.parts.retain(|part| self.dump_only.is_empty() || self.dump_only.contains(part));
        Ok(Results { options: self, dump, first_tick: sandbox.tick(), dumped_at: None })
    }
}

pub struct Results<'a> {
    options: &'a ResultOptions,
    dump: Dump,
    first_tick: u64,
    dumped_at: Option<u64>,
}

impl Results<'_> {
    /// Where the dump of this tick goes, unless it is there already.
    fn dump_folder(&self, tick: u64) -> Option<PathBuf> {
        let folder = self.options.dump.clone().filter(|_| self.dumped_at != Some(tick))?;
        Some(self.options.dump_every.map(|_| dump::folder_of_tick(&folder, tick)).unwrap_or(folder))
    }
}

impl Output for Results<'_> {
    fn next_stop_after(&self, tick: u64) -> Option<u64> {
        next_multiple(self.options.dump_every?, tick)
    }

    fn at_stop(&mut self, sandbox: &mut Sandbox) -> Result<()> {
        let tick = sandbox.tick();
        let is_due = self.options.dump_every.is_some_and(|period| tick % period == 0);
        if let Some(folder) = self.dump_folder(tick).filter(|_| is_due && tick > self.first_tick) {
            self.dump.write(sandbox, &folder)?;
            self.dumped_at = Some(tick);
        }
        Ok(())
    }

    /// The save comes first, since it is the hardest to make again.
    fn finish(self: Box<Self>, sandbox: &mut Sandbox, is_interrupted: bool) -> Result<()> {
        let ResultOptions { save, png, depth, stats, .. } = self.options;
        let dump_folder = self.dump_folder(sandbox.tick());
        let mut moment = Moment::of(sandbox, &self.dump.view);
        if let Some(path) = save {
            moment.world()?.save(path)?;
        }
        if is_interrupted {
            save.iter().for_each(|to| note(format!("saved the state reached to {}", to.display())));
            return Ok(());
        }
        png.iter().try_for_each(|path| moment.write(Part::Color, path))?;
        depth.iter().try_for_each(|path| moment.write(Part::Depth, path))?;
        dump_folder.iter().try_for_each(|folder| self.dump.write_moment(&mut moment, folder))?;
        if *stats {
            print(serde_json::to_string(&moment.stats()?)?)?;
        }
        Ok(())
    }
}
