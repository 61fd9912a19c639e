//! Each GPU buffer as it is, beside its layout in WGSL.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::create_folder;
use crate::Sandbox;
use crate::formats::{atomic, extension};

const FOLDER: &str = "raw";
const EXTENSIONS: [&str; 2] = ["bin", "wgsl"];

/// Whether [`write()`] may use this path within a dump.
pub fn writes(name: &Path) -> bool {
    name == FOLDER
        || name.parent() == Some(FOLDER.as_ref()) && EXTENSIONS.contains(&extension(name).as_str())
}

/// The buffers in a dump, and their layouts. A file with no such partner is someone else's.
pub fn found_in(dump: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(dump.join(FOLDER)).into_iter().flatten().flatten();
    let buffers = entries.map(|entry| entry.path()).filter(|path| extension(path) == EXTENSIONS[0]);
    let pairs = buffers.map(|buffer| EXTENSIONS.map(|extension| buffer.with_extension(extension)));
    pairs.filter(|pair| pair.iter().all(|path| path.is_file())).flatten().collect()
}

pub fn write(sandbox: &Sandbox, dump: &Path) -> Result<()> {
    let folder = dump.join(FOLDER);
    create_folder(&folder)?;
    let mut names = Vec::new();
    for buffer in sandbox.gpu().buffers() {
        let label = buffer.label().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let name = match names.iter().filter(|other| **other == label).count() {
            0 => label.clone(),
            earlier => format!("{label}_{}", earlier + 1),
        };
        names.push(label);
        let [buffer_path, layout_path] =
            EXTENSIONS.map(|end| folder.join(&name).with_extension(end));
        atomic::write_bytes(&buffer_path, sandbox.gpu().read::<u8>(&buffer)?)?;
        atomic::write_bytes(&layout_path, format!("{}\n", buffer.layout()))?;
    }
    Ok(())
}
