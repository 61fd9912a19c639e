//! Comparing results: what `zandbak diff` and [`crate::Golden`] do.

mod bless;
mod contents;
mod dumps;
mod files;
pub mod grids;
pub mod images;
mod report;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

pub use bless::bless;
pub use images::DEFAULT_TOLERANCE;
pub use report::{Difference, Finding, Report};

use crate::formats::{self, reading};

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
