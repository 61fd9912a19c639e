//! Dumps: a sandbox's buffers as a folder of files that other tools read.

mod moment;
mod part;
mod raw;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use moment::Moment;
pub use part::Part;

use super::{atomic, reading};
use crate::{Sandbox, View};

/// What to dump.
#[derive(Clone, Debug)]
pub struct Dump {
    /// The files to write. Faces are built, and a frame is drawn, only if one of them needs it.
    pub parts: Vec<Part>,
    /// Adds a folder `raw`, with each GPU buffer as it is and its layout in WGSL.
    pub raw: bool,
    /// How the frame is drawn.
    pub view: View,
}

impl Default for Dump {
    fn default() -> Self {
        Self { parts: Part::ALL.into(), raw: false, view: View::default() }
    }
}

impl Dump {
    /// Writes the sandbox as it is now, making the folder if need be.
    pub fn write(&self, sandbox: &mut Sandbox, folder: &Path) -> Result<()> {
        self.write_moment(&mut Moment::of(sandbox, &self.view), folder)
    }

    /// The same, for a caller that has other uses for the world or the frame.
    pub fn write_moment(&self, moment: &mut Moment, folder: &Path) -> Result<()> {
        create_folder(folder)?;
        self.parts.iter().try_for_each(|&part| moment.write(part, &part.path_in(folder)))?;
        if self.raw {
            raw::write(moment.sandbox, &folder.join("raw"))?;
        }
        Ok(())
    }
}

/// The folder of a series that holds the dump of this tick.
pub fn folder_of_tick(series: &Path, tick: u64) -> PathBuf {
    series.join(name_of_tick(tick))
}

fn name_of_tick(tick: u64) -> String {
    format!("{tick:06}")
}

/// The ticks of the series in `folder`, each with its own folder's name.
pub(crate) fn series(folder: &Path) -> Result<Vec<(u64, String)>> {
    let entries = reading(folder, || Ok(fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?))?;
    let folders = entries.into_iter().filter(|entry| entry.path().is_dir());
    let names = folders.filter_map(|entry| entry.file_name().into_string().ok());
    let ticks = names.filter_map(|name| Some((name.parse().ok()?, name)));
    Ok(ticks.filter(|(tick, name)| *name == name_of_tick(*tick)).collect())
}

/// Whether a folder holds any part of a dump, or any tick of a series.
pub(crate) fn is_dump_or_series(folder: &Path) -> Result<bool> {
    Ok(!Part::found_in(folder).is_empty() || !series(folder)?.is_empty())
}

/// Makes a dump's folder, and fails now if files cannot be written in it.
pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    atomic::check_writable(&Part::Stats.path_in(folder))
}
