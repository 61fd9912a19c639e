//! Everything that is read from or written to a file.

pub mod atomic;
mod geotiff;
pub mod heightmap;
pub mod picture;
pub mod recording;
pub mod toml_text;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Reads a whole file, unless it is longer than `max_bytes`.
pub(crate) fn read_limited(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let read = || {
        let too_long = || format!("it is longer than the limit of {} MiB", max_bytes >> 20);
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= max_bytes, too_long());
        let mut bytes = Vec::new();
        file.take(max_bytes + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= max_bytes, too_long());
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A path's extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
