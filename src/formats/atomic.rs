//! Writes that replace a file whole or not at all.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A hidden file beside its destination, which it replaces on [`commit`](Self::commit).
/// Dropping it leaves the destination as it was.
pub struct PendingFile {
    draft: NamedTempFile,
    destination: PathBuf,
}

impl PendingFile {
    /// Starts a file that is to become `path`.
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            // Write through a link, not over it.
            let destination = follow_links(path);
            let previous = fs::metadata(&destination).ok();
            if let Some(previous) = &previous {
                ensure!(previous.is_file(), "it is a folder or a device, not a file");
                ensure!(!previous.permissions().readonly(), "it is read-only");
            }
            let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
            let folder = folder.unwrap_or(Path::new("."));
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            let draft = tempfile::Builder::new()
                .prefix(".zandbak-")
                .suffix(".part")
                .make_in(folder, |draft| File::create_new(draft))?;
            if let Some(previous) = previous {
                draft.as_file().set_permissions(previous.permissions())?;
            }
            Ok(Self { draft, destination })
        };
        create().with_context(|| cannot_write(path))
    }

    /// The draft, open for writing.
    pub fn file(&self) -> &File {
        self.draft.as_file()
    }

    /// Where the draft is, for another program to write.
    pub fn draft_path(&self) -> &Path {
        self.draft.path()
    }

    /// Flushes the draft to the disk and moves it into place.
    pub fn commit(self) -> Result<()> {
        let context = || cannot_write(&self.destination);
        self.draft.as_file().sync_all().with_context(context)?;
        self.draft
            .persist(&self.destination)
            .map_err(|failed| failed.error)
            .with_context(context)?;
        Ok(())
    }
}

/// Replaces `path` with what `contents` writes. On any failure the previous file stays whole.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let pending = PendingFile::create(path)?;
    let mut writer = BufWriter::new(pending.file());
    contents(&mut writer).and_then(|()| Ok(writer.flush()?)).with_context(|| cannot_write(path))?;
    drop(writer);
    pending.commit()
}

/// Replaces `path` with `bytes`, as [`write()`] does.
pub fn write_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write(path, |out| Ok(out.write_all(bytes.as_ref())?))
}

/// Fails now if `path` could not be written later. It changes nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    PendingFile::create(path).map(drop)
}

/// The file that writing to `path` makes or replaces.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), target);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
