//! The one rule for where a command may write. Each output is claimed before the work starts:
//!
//! - It replaces nothing that was read, by any path or link. Only a save may replace its own world.
//! - It shares its path with no other output.
//! - It does not have the extension of another of Zandbak's formats.
//! - It can be written.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use file_id::{FileId, get_file_id};

use super::{FORMATS, Format, atomic, extension, log, recording};
use crate::World;
use crate::text::Inputs;

/// The extensions of what Zandbak writes besides worlds and recordings.
const OTHER_EXTENSIONS: &[&str] = &["json", "html"];

/// The outputs of one command.
pub struct Outputs<'a> {
    inputs: &'a Inputs,
    read: HashSet<FileId>,
    world: Option<FileId>,
    /// The paths that are taken, resolved.
    claimed: Vec<PathBuf>,
}

impl<'a> Outputs<'a> {
    /// None yet, for a command that reads `inputs`.
    pub fn sparing(inputs: &'a Inputs) -> Self {
        let id = |path: &Path| get_file_id(path).ok();
        let (read, world) = (inputs.files().filter_map(id).collect(), inputs.world().and_then(id));
        Self { inputs, read, world, claimed: Vec::new() }
    }

    /// Claims a file in a format that has these extensions, the usual one first.
    pub fn file(&mut self, path: &Path, extensions: &[&str]) -> Result<()> {
        self.check_unread(path)?;
        self.claim(path, extensions)?;
        atomic::check_writable(path)
    }

    /// Claims the file that a world is saved to.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        ensure!(!get_file_id(path).is_ok_and(|id| self.read.contains(&id)), is_read(path));
        World::check_save_path(path)?;
        self.claim(path, Format::named_by(path).map_or(&[], |format| format.extensions))
    }

    /// Claims a folder, after every file. `writes` says which paths within it will be written.
    pub fn folder(&mut self, path: &Path, writes: impl Fn(&Path) -> bool) -> Result<()> {
        let folder = resolve(path);
        let within = |file: &Path| {
            file.strip_prefix(&folder).ok().filter(|name| writes(name)).map(|name| path.join(name))
        };
        let mut inputs = self.inputs.files().chain(self.inputs.world());
        if let Some(input) = inputs.find_map(|input| within(&resolve(input))) {
            bail!(is_read(&input));
        }
        if let Some(other) = self.claimed.iter().find_map(|other| within(other)) {
            bail!(is_shared(&other));
        }
        self.claim(path, &[])
    }

    /// Fails if replacing or removing this file would lose an input.
    pub fn check_unread(&self, path: &Path) -> Result<()> {
        let is_input = |id| self.read.contains(&id) || self.world == Some(id);
        ensure!(!get_file_id(path).is_ok_and(is_input), is_read(path));
        Ok(())
    }

    /// Whether one that has been claimed lies in this folder.
    pub(crate) fn go_in(&self, folder: &Path) -> bool {
        let folder = resolve(folder);
        self.claimed.iter().any(|path| path.starts_with(&folder))
    }

    fn claim(&mut self, path: &Path, extensions: &[&str]) -> Result<()> {
        let resolved = resolve(path);
        ensure!(!self.claimed.contains(&resolved), is_shared(path));
        check_extension(path, extensions)?;
        check_extension(&resolved, extensions)
            .with_context(|| format!("{} is a link", path.display()))?;
        self.claimed.push(resolved);
        Ok(())
    }
}

/// Fails if a name would pass for a file of a format that does not have these extensions.
pub fn check_extension(path: &Path, own: &[&str]) -> Result<()> {
    let given = extension(path);
    let of_worlds = FORMATS.iter().flat_map(|format| format.extensions);
    let mut known = of_worlds
        .chain(OTHER_EXTENSIONS)
        .chain(log::EXTENSIONS)
        .copied()
        .chain(recording::extensions());
    if !own.contains(&given.as_str()) && known.any(|known| known == given) {
        let advice = own.first().map_or("this is a folder".into(), |own| format!("name it .{own}"));
        bail!("cannot write {}: .{given} is for another kind of file; {advice}", path.display());
    }
    Ok(())
}

/// Where a path leads, whether or not its file and its folders exist yet.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if matches!(part, Component::Normal(_)) {
            resolved = atomic::follow_links(&resolved);
            resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}

/// The one spelling of a path.
fn resolve(path: &Path) -> PathBuf {
    let resolved = real_path(path);
    // Their file systems ignore letter case, as they are set up by default.
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    if ignores_case { resolved.to_string_lossy().to_lowercase().into() } else { resolved }
}

fn is_read(path: &Path) -> String {
    format!("cannot write {}: this run reads it", path.display())
}

fn is_shared(path: &Path) -> String {
    format!("{} is named for two results", path.display())
}
