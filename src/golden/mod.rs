//! Golden files for tests: results that someone has looked at, and that later runs must match.

pub mod diff;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use image::RgbImage;

use crate::World;
use crate::formats::{dump, picture};
use diff::Comparison;

/// The environment variable that, set to 1, makes each check replace its golden file.
const BLESS: &str = "ZANDBAK_BLESS";

/// A folder of golden files.
///
/// A check fails if its golden file is missing or different. It then leaves what it got beside
/// that file, as `NAME.actual.EXT`, and for an image a heat map too. Look at them, and to accept
/// them run the test again with `ZANDBAK_BLESS=1`.
#[derive(Clone, Debug)]
pub struct Golden {
    /// Where the files are.
    pub folder: PathBuf,
    /// The score up to which colours and depths count as the same.
    pub tolerance: f32,
    /// Whether checks replace the golden files, and so pass.
    pub bless: bool,
}

impl Golden {
    /// The files in `folder`, at the default tolerance, blessed if `ZANDBAK_BLESS` is 1.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let bless = std::env::var_os(BLESS).is_some_and(|value| value == "1");
        Self { folder: folder.into(), tolerance: diff::DEFAULT_TOLERANCE, bless }
    }

    /// Checks a frame against a file such as `dam.png`, as it looks to the eye.
    pub fn check_image(&self, name: &str, image: &RgbImage) -> Result<()> {
        self.check(name, |path| picture::write_png(path, image))
    }

    /// Checks a world exactly: its cells and its hash against a `.zbk`, or its cells' materials
    /// against a `.npy`.
    pub fn check_world(&self, name: &str, world: &World) -> Result<()> {
        self.check(name, |path| world.save(path))
    }

    /// Checks whatever `write` puts at the path that it is given, such as a dump folder.
    pub fn check(&self, name: &str, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let golden = self.folder.join(name);
        let actual = match golden.extension() {
            Some(extension) => golden.with_extension("actual").with_added_extension(extension),
            None => golden.with_extension("actual"),
        };
        dump::create_folder(golden.parent().unwrap_or(&self.folder))?;
        remove(&actual);
        write(&actual)?;
        if self.bless {
            diff::bless(&golden, &actual)?;
        }
        let advice = format!("Look at {}, and run with {BLESS}=1 to accept it.", actual.display());
        ensure!(golden.exists(), "the golden file {} is missing.\n{advice}", golden.display());
        let report = Comparison { tolerance: self.tolerance, ..Comparison::default() }
            .run(&golden, &actual)?;
        ensure!(report.is_same(), "{} is {report}\n{advice}", golden.display());
        remove(&actual);
        Ok(())
    }
}

/// Removes what a check wrote, if it is there.
fn remove(actual: &Path) {
    fs::remove_dir_all(actual).or_else(|_| fs::remove_file(actual)).ok();
    fs::remove_file(dump::heat_map_of(actual)).ok();
}
