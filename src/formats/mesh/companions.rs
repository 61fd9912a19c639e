//! The files that a mesh names: buffers, materials and textures. A mesh may come from anywhere, so
//! these must lie within its own folder.

use std::fmt::Display;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::MAX_FILE_BYTES;
use crate::formats::{read_limited, reading};
use crate::text::{self, typed_path};

/// The path of the file that `mesh` names, unless that leads out of its folder, by a link or not.
pub fn locate(mesh: &Path, name: &str) -> Result<PathBuf> {
    let folder = mesh.parent().filter(|folder| !folder.as_os_str().is_empty());
    let (folder, relative) = (folder.unwrap_or(Path::new(".")), typed_path(name));
    let path = folder.join(&relative);
    let depth = relative.components().try_fold(0_usize, |depth, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    // A colon marks a URL, or a drive of Windows.
    let is_within = depth.is_some()
        && !name.contains(':')
        && match fs::canonicalize(&path) {
            Ok(target) => target.starts_with(fs::canonicalize(folder)?),
            Err(_) => true,
        };
    ensure!(is_within, "it names {name:?}, which is outside its own folder");
    Ok(path)
}

/// The bytes of a file that [`locate`] gave.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    reading(path, || {
        ensure!(fs::metadata(path)?.is_file(), "it is not a file");
        read_limited(path, MAX_FILE_BYTES)
    })
}

/// A shape is still of use without its colours, so failing to read them is only a warning.
pub fn optional<T>(mesh: &Path, what: impl Display, result: Result<T>) -> Option<T> {
    let warn = |error: &anyhow::Error| {
        text::warn(|| format!("{}: {what} is left out: {error:#}", mesh.display()));
    };
    result.inspect_err(warn).ok()
}
