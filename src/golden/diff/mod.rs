//! Comparing results: what `zandbak diff` and [`crate::Golden`] do.

mod bless;
mod contents;
mod dumps;
mod files;
pub mod grids;
pub mod images;
mod page;
mod pictures;
mod report;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

pub use bless::{Blessed, bless};
pub use images::DEFAULT_TOLERANCE;
pub use report::{Case, Difference, Finding, Report};

use crate::formats::{self, Outputs, atomic, dump, reading};
use crate::text::Inputs;

/// How to compare two results.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The score up to which colours and depths count as the same: see [`images`].
    pub tolerance: f32,
    /// Where the heat map of colours that fail goes. The default is beside the second image.
    pub heat_map: Option<PathBuf>,
    /// Where a page of HTML that shows the differences goes.
    pub page: Option<PathBuf>,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { tolerance: DEFAULT_TOLERANCE, heat_map: None, page: None }
    }
}

impl Comparison {
    /// Compares two grids, saves, images, dump folders, series of dumps or suites.
    pub fn run(&self, golden: &Path, actual: &Path) -> Result<Report> {
        let inputs = inputs_of(golden, actual)?;
        let outputs = self.claim(&inputs)?;
        [golden, actual].into_iter().try_for_each(dump::check_fresh)?;
        let is_folder = |path: &Path| reading(path, || Ok(fs::metadata(path)?.is_dir()));
        let report = match (is_folder(golden)?, is_folder(actual)?) {
            (true, true) => self.folders(golden, actual, &outputs),
            (false, false) => self.files(golden, actual, &outputs),
            _ => bail!(
                "one of {} and {} is a folder, and one is not",
                golden.display(),
                actual.display()
            ),
        }?;
        if let Some(path) = &self.page {
            atomic::write_bytes(path, page::of(&report, golden, actual)?)?;
        }
        Ok(report)
    }

    /// Fails now if [`run`](Self::run) would refuse the paths that it is to write.
    pub fn check_outputs(&self, golden: &Path, actual: &Path) -> Result<()> {
        self.claim(&inputs_of(golden, actual)?).map(drop)
    }

    fn claim<'a>(&self, inputs: &'a Inputs) -> Result<Outputs<'a>> {
        let mut outputs = Outputs::sparing(inputs);
        self.heat_map.iter().try_for_each(|path| outputs.file(path, &["png"]))?;
        self.page.iter().try_for_each(|path| outputs.file(path, &["html"]))?;
        Ok(outputs)
    }

    /// Nobody asked for a heat map in the default place, so it is left out where it would do harm.
    fn heat_map_for(&self, actual: &Path, outputs: &Outputs) -> Option<PathBuf> {
        let chosen = self.heat_map.clone().filter(|_| formats::extension(actual) != "npy");
        let is_free = |path: &PathBuf| !path.is_symlink() && outputs.check_unread(path).is_ok();
        chosen.or_else(|| Some(dump::heat_map_of(actual)).filter(is_free))
    }
}

fn inputs_of(golden: &Path, actual: &Path) -> Result<Inputs> {
    let mut inputs = Inputs::from_iter([golden, actual]);
    for (folder, other) in [(golden, actual), (actual, golden)] {
        let parts = dump::parts_within(folder, &dump::cases(folder, other)?)?;
        inputs.extend(parts.into_iter().map(|part| folder.join(part)));
    }
    Ok(inputs)
}
