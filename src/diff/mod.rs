//! Comparing results: what `zandbak diff` and [`crate::Golden`] do.

mod dumps;
mod files;
pub mod grids;
pub mod images;
mod report;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use images::DEFAULT_TOLERANCE;
pub use report::{Difference, Finding, Report};

use crate::formats::dump::{self, Part};
use crate::formats::{self, Format, atomic, reading};

/// How to compare two results.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The score up to which colours and depths count as the same: see [`images`].
    pub tolerance: f32,
    /// Where the heat map of colours that fail goes. The default is beside the second image.
    pub heat_map: Option<PathBuf>,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { tolerance: DEFAULT_TOLERANCE, heat_map: None }
    }
}

impl Comparison {
    /// Compares two grids, saves, images, dump folders or series of dumps.
    pub fn run(&self, golden: &Path, actual: &Path) -> Result<Report> {
        let is_folder = |path: &Path| reading(path, || Ok(fs::metadata(path)?.is_dir()));
        match (is_folder(golden)?, is_folder(actual)?) {
            (true, true) => self.folders(golden, actual),
            (false, false) => self.files(golden, actual, &self.heat_map_for(actual)),
            _ => bail!(
                "one of {} and {} is a folder, and one is not",
                golden.display(),
                actual.display()
            ),
        }
    }

    fn heat_map_for(&self, actual: &Path) -> PathBuf {
        let chosen = self.heat_map.clone().filter(|_| formats::extension(actual) != "npy");
        chosen.unwrap_or_else(|| actual.with_extension("diff.png"))
    }
}

/// Makes `golden` the same as `actual`. In a folder, only the files of dumps are touched.
pub fn bless(golden: &Path, actual: &Path) -> Result<()> {
    if !actual.is_dir() {
        let (from, to) = (Format::of_file(actual)?, Format::named_by(golden));
        ensure!(
            to.is_some_and(|to| to.name == from.name),
            "{} is not a name for {}",
            golden.display(),
            from.name
        );
        return copy(actual, golden);
    }
    let ticks = dump::series(actual)?;
    let has_parts = Part::ALL.iter().any(|part| part.path_in(actual).exists());
    ensure!(has_parts || !ticks.is_empty(), "{} holds no dump", actual.display());
    bless_parts(golden, actual)?;
    for (_, name) in ticks.into_iter().chain(dump::series(golden)?) {
        bless_parts(&golden.join(&name), &actual.join(&name))?;
    }
    Ok(())
}

fn bless_parts(golden: &Path, actual: &Path) -> Result<()> {
    let parts: Vec<_> =
        Part::ALL.into_iter().filter(|part| part.path_in(actual).exists()).collect();
    dump::create_folder(golden)?;
    parts.iter().try_for_each(|part| copy(&part.path_in(actual), &part.path_in(golden)))?;
    dump::remove_all_but(&parts, golden)?;
    if !actual.exists() {
        // This fails, as it should, if someone keeps other files there.
        fs::remove_dir(golden).ok();
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    let mut source = reading(from, || Ok(fs::File::open(from)?))?;
    atomic::write(to, |out| std::io::copy(&mut source, out).map(drop).context("cannot copy"))
}
