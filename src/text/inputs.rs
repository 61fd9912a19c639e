//! What was read on the way to a world: its files, which no output may replace, and its warnings.
//!
//! A scene names files that name others, so the record is kept where files are opened, by the thread
//! that opens them. A new reader cannot forget it, as long as it goes through [`open`].

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

/// More than these would bury the first.
const MOST_WARNINGS: usize = 20;

thread_local! {
    static TRACKING: RefCell<Option<Inputs>> = const { RefCell::new(None) };
}

/// Files that have been read, and what in them probably does not do what was meant.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    files: BTreeSet<PathBuf>,
    /// The one that a save may replace, since it would hold all that was there.
    world: Option<PathBuf>,
    warnings: Vec<String>,
    unshown_warnings: usize,
}

impl Inputs {
    /// Adds the files that `read` opens on this thread, and its warnings, whether or not it succeeds.
    pub fn track<T>(&mut self, read: impl FnOnce() -> T) -> T {
        let outer = TRACKING.replace(Some(std::mem::take(self)));
        let result = read();
        *self = TRACKING.replace(outer).unwrap_or_default();
        result
    }

    /// Takes the warnings so far, each with its file and line.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let unshown = std::mem::take(&mut self.unshown_warnings);
        let rest = (unshown > 0).then(|| format!("and {unshown} more warnings"));
        self.warnings.drain(..).chain(rest).collect()
    }

    /// Notes that a file was read as the world itself, and so far as nothing else.
    pub(crate) fn mark_as_world(&mut self, path: &Path) {
        self.world = self.files.take(&absolute(path));
    }

    pub(crate) fn world(&self) -> Option<&Path> {
        self.world.as_deref()
    }

    /// All but the world.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }
}

impl<P: AsRef<Path>> Extend<P> for Inputs {
    /// Adds files that are yet to be read.
    fn extend<T: IntoIterator<Item = P>>(&mut self, paths: T) {
        self.files.extend(paths.into_iter().map(|path| absolute(path.as_ref())));
    }
}

impl<P: AsRef<Path>> FromIterator<P> for Inputs {
    fn from_iter<T: IntoIterator<Item = P>>(paths: T) -> Self {
        let mut inputs = Self::default();
        inputs.extend(paths);
        inputs
    }
}

/// Opens an input.
pub(crate) fn open(path: &Path) -> std::io::Result<File> {
    TRACKING.with_borrow_mut(|inputs| inputs.iter_mut().for_each(|inputs| inputs.extend([path])));
    File::open(path)
}

/// Adds a warning, if anyone is tracking them.
pub(crate) fn warn(message: impl FnOnce() -> String) {
    TRACKING.with_borrow_mut(|inputs| match inputs {
        Some(inputs) if inputs.warnings.len() < MOST_WARNINGS => {
            // A file may be read more than once.
            inputs.warnings.extend(Some(message()).filter(|new| !inputs.warnings.contains(new)));
        }
        Some(inputs) => inputs.unshown_warnings += 1,
        None => {}
    });
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
