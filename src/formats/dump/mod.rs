//! Dumps: a sandbox's buffers as a folder of files that other tools read.

mod folder;
mod moment;
mod part;
mod raw;
mod stale;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

pub(crate) use folder::{
    cases, check_removable, heat_map_of, is_case, is_dated_copy, is_dump, name_of_tick,
    parts_within, remove, series,
};
pub use folder::{create_folder, folder_of_tick, numbered_folders, tick_named};
pub use moment::Moment;
pub use part::Part;
pub use stale::mark_stale;
pub(crate) use stale::{check_fresh, stale_note_in};

use super::{Outputs, read_limited, reading};
use crate::text::Inputs;
use crate::{Sandbox, View};

/// What to dump.
#[derive(Clone, Debug)]
pub struct Dump {
    /// The files to write. Faces are built, and a frame is drawn, only if one of them needs it.
    pub parts: Vec<Part>,
    /// Adds a folder `raw`, with each GPU buffer as it is and its layout in WGSL.
    pub raw: bool,
    /// How the frame is drawn.
    pub view: View,
}

impl Default for Dump {
    fn default() -> Self {
        Self { parts: Part::ALL.into(), raw: false, view: View::default() }
    }
}

impl Dump {
    /// Writes the sandbox as it is now, in place of any earlier dump, making the folder if need be.
    pub fn write(&self, sandbox: &mut Sandbox, folder: &Path) -> Result<()> {
        self.clear(folder, None, &Outputs::sparing(&Inputs::default()))?;
        self.write_moment(&mut Moment::of(sandbox, &self.view), folder)
    }

    /// The same in a folder that has been cleared, for a caller that has other uses for the world or
    /// the frame. A part that fails does not lose the others.
    pub fn write_moment(&self, moment: &mut Moment, folder: &Path) -> Result<()> {
        self.check_room(folder, &[])?;
        create_folder(folder)?;
        let parts = self.parts.iter().map(|&part| moment.write(part, &part.path_in(folder)));
        let mut written: Vec<_> = parts.collect();
        written.extend(self.raw.then(|| raw::write(moment.sandbox, folder)));
        written.into_iter().collect()
    }

    /// Removes every dump in a folder, but for the ticks of a series up to `kept_tick`. If one of
    /// their files is an input, it removes none.
    pub fn clear(&self, folder: &Path, kept_tick: Option<u64>, outputs: &Outputs) -> Result<()> {
        let files = self.earlier(folder, kept_tick)?;
        check_removable(folder, &files, outputs)?;
        files.iter().try_for_each(|file| remove(folder, file, outputs))
    }

    /// The files that [`clear`](Self::clear) removes. The note that they are stale goes last.
    pub fn earlier(&self, folder: &Path, kept_tick: Option<u64>) -> Result<Vec<PathBuf>> {
        let ticks = series(folder)?.into_iter().filter(|&tick| Some(tick) > kept_tick);
        let dumps = ticks.map(|tick| folder_of_tick(folder, tick)).chain([folder.to_owned()]);
        Ok(dumps
            .flat_map(|dump| {
                folder::leftovers(&dump, &self.parts).into_iter().chain(stale_note_in(&dump))
            })
            .collect())
    }

    /// Fails if a file that is not `leaving` is where this would write one.
    pub fn check_room(&self, folder: &Path, leaving: &[PathBuf]) -> Result<()> {
        for path in self.parts.iter().map(|part| part.path_in(folder)) {
            ensure!(
                path.symlink_metadata().is_err() || leaving.contains(&path),
                "cannot write {}: the file that is there is not from a dump; move it, or dump to \
                 another folder",
                path.display()
            );
        }
        Ok(())
    }

    /// Whether it may write this path within its folder.
    pub fn writes(&self, name: &Path) -> bool {
        self.parts.iter().any(|part| name == part.file_name()) || self.raw && raw::writes(name)
    }
}

/// What must agree between two `stats.json`. The rest depends on the adapter or the version.
#[derive(Deserialize)]
pub(crate) struct Pinned {
    pub tick: u64,
    pub hash: String,
    pub rules_version: u32,
}

impl Pinned {
    pub fn read(path: &Path) -> Result<Self> {
        const MAX_BYTES: u64 = 16 << 20;
        reading(path, || Ok(serde_json::from_slice(&read_limited(path, MAX_BYTES)?)?))
    }
}
