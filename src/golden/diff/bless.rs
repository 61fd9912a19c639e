//! Accepting a result: copying it over the golden one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Comparison;
use crate::formats::dump::{self, Part};
use crate::formats::{Format, atomic, reading};

/// Makes `golden` the same as `actual`. In a folder, only the files of dumps are touched. If `actual`
/// is damaged, `golden` stays as it is.
pub fn bless(golden: &Path, actual: &Path) -> Result<()> {
    if actual.is_dir() {
        ensure!(dump::is_dump_or_series(actual)?, "{} holds no dump", actual.display());
    }
    // Comparing it with itself reads all of it.
    Comparison::default().run(actual, actual)?;
    if !actual.is_dir() {
        let format = Format::of_file(actual)?;
        let is_apt = Format::named_by(golden) == Some(format);
        ensure!(is_apt, "{} is not a name for {}", golden.display(), format.name);
        return copy(actual, golden);
    }
    bless_dump(golden, actual)?;
    for (_, name) in dump::series(golden)?.into_iter().chain(dump::series(actual)?) {
        bless_dump(&golden.join(&name), &actual.join(&name))?;
    }
    Ok(())
}

fn bless_dump(golden: &Path, actual: &Path) -> Result<()> {
    dump::create_folder(golden)?;
    let parts = Part::found_in(actual);
    parts.iter().try_for_each(|part| copy(&part.path_in(actual), &part.path_in(golden)))?;
    for stale in Part::found_in(golden).into_iter().filter(|part| !parts.contains(part)) {
        let path = stale.path_in(golden);
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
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
