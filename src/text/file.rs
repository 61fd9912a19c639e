//! Reading a file, so that an error names it and a huge one takes no memory.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Runs `read`, and names the file in its error.
pub(crate) fn reading<T>(path: &Path, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a whole file, unless it is longer than `max_bytes`.
pub(crate) fn read_limited(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let too_long = || format!("it is too large: the limit is {} MiB", max_bytes >> 20);
    let file = super::open_input(path)?;
    let length = file.metadata()?.len();
    ensure!(length <= max_bytes, too_long());
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(max_bytes + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= max_bytes, too_long());
    Ok(bytes)
}

/// Text without the byte-order mark that some editors start it with.
pub(crate) fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// The lines of another program's text, each with its number. Its comments may be in any encoding.
pub(crate) fn lines_of(text: &[u8]) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    (1..).zip(without_bom(text).split(|&byte| byte == b'\n').map(String::from_utf8_lossy))
}
