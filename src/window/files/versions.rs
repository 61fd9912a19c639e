//! Telling whether a save is still as this window left it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::is_save;

/// The contents of a document's saves, as digests, when it last read or wrote them. Clones share
/// them, since it is the jobs that look and note, in the order in which they touch the files.
#[derive(Clone, Default)]
pub struct Versions(Arc<Mutex<HashMap<PathBuf, Option<u64>>>>);

impl Versions {
    /// Notes the file as it is now, if it is a save.
    pub fn note(&self, path: &Path) {
        if is_save(path) {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into(), digest(path));
        }
    }

    /// Whether the file holds something else than when it was noted. A missing one has nothing to lose.
    pub fn has_changed(&self, path: &Path) -> bool {
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner).get(path).copied();
        path.exists() && known != Some(digest(path))
    }
}

/// A file's time would not do: some file systems keep it to two seconds.
fn digest(path: &Path) -> Option<u64> {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    std::io::copy(&mut std::fs::File::open(path).ok()?, &mut hasher).ok()?;
    Some(hasher.digest())
}
