//! The note that keeps an earlier dump from passing for that of a run that never started.
//!
//! A run that fails while it opens its world does not know all of its inputs, so it may remove nothing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Part, is_case, tick_named};
use crate::formats::atomic;

const NAME: &str = "zandbak-stale.txt";
const TEXT: &str = "The last run that was to dump here did not start, so this dump is an earlier run's.\n\
    `zandbak diff` refuses it until a run replaces it, or this file is removed.\n";

/// Marks the dump or the series in a folder, if there is one, until it is cleared.
pub fn mark_stale(folder: &Path) -> Result<()> {
    if is_case(folder)? && stale_note_in(folder).is_none() {
        atomic::write_bytes(&folder.join(NAME), TEXT)?;
    }
    Ok(())
}

pub(crate) fn stale_note_in(folder: &Path) -> Option<PathBuf> {
    Some(folder.join(NAME)).filter(|note| note.symlink_metadata().is_ok())
}

/// Fails for a dump or a series that is marked, and for any tick or part of one.
pub(crate) fn check_fresh(path: &Path) -> Result<()> {
    let real = fs::canonicalize(path).unwrap_or_default();
    for within in real.ancestors() {
        if let Some(note) = stale_note_in(within) {
            bail!(
                "{} is stale: the last run that was to replace it did not start. Run that again, \
                 or remove {} to use the earlier dump",
                path.display(),
                note.display()
            );
        }
        let name = Path::new(within.file_name().unwrap_or_default());
        if tick_named(name).is_none() && Part::ALL.iter().all(|part| name != part.file_name()) {
            break;
        }
    }
    Ok(())
}
