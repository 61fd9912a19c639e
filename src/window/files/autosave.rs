//! A copy of unsaved work on disk, and its recovery.
//!
//! Each window holds a lock beside its copy. A copy whose lock is free has outlived its window.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};

use super::{SAVE_EXTENSION, begin, save_seen_from};
use crate::World;
use crate::window::dialogs::Recovery;
use crate::window::editor::Editor;
use crate::window::preferences::folders;
use crate::window::session::{Document, Session};

const LOCK_EXTENSION: &str = "lock";
/// How soon to try again while other files are being read or written.
const RETRY_AFTER: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Autosave {
    slot: Option<Slot>,
    /// The session's revision that the slot holds.
    kept: Option<u64>,
    not_before: Option<Instant>,
}

/// A place for one copy, which is this process's for as long as it holds the lock.
struct Slot {
    /// It holds the name of the world.
    lock: File,
    path: PathBuf,
}

/// A copy that a window left behind.
pub struct Orphan {
    slot: Slot,
    pub name: String,
    pub written: SystemTime,
}

impl Autosave {
    /// When to write next, if there is anything to write.
    pub fn due(&self, session: &Session) -> Option<Instant> {
        let is_wanted = session.is_unsaved() && self.kept != Some(session.revision());
        (is_wanted && !session.is_mid_step()).then(|| self.not_before.unwrap_or_else(Instant::now))
    }

    pub fn is_kept(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.path.exists())
    }

    pub fn discard(&mut self) -> Result<()> {
        self.slot.take().map_or(Ok(()), Slot::remove)
    }

    /// Where the session's copy goes.
    fn prepare(&mut self, session: &Session) -> Result<PathBuf> {
        let slot = self.slot.take().map_or_else(Slot::create, Ok).context("cannot autosave")?;
        let slot = self.slot.insert(slot);
        slot.set_name(&session.document().name()).context("cannot autosave")?;
        Ok(slot.path.clone())
    }
}

pub fn attend(editor: &mut Editor) -> Result<()> {
    let Editor { autosave, session, jobs, .. } = editor;
    if !session.is_unsaved() && autosave.kept.take().is_some() {
        // As a job, so that it comes after any copy that is still being written.
        let slot = autosave.slot.take();
        jobs.add(|| slot.map_or(Ok(()), Slot::remove), |_, ()| Ok(()));
    }
    if autosave.due(session).is_none_or(|due| Instant::now() < due) {
        return Ok(());
    }
    if jobs.is_busy() {
        autosave.not_before = Some(Instant::now() + RETRY_AFTER);
        return Ok(());
    }
    let pause = Duration::from_secs(editor.preferences.autosave_secs.max(1).into());
    autosave.not_before = Some(Instant::now() + pause);
    let path = autosave.prepare(session)?;
    let (checkpoint, viewpoint) = (session.checkpoint()?, editor.camera.viewpoint());
    let save = move || save_seen_from(viewpoint, checkpoint.world()?, &path);
    jobs.add(move || save().context("cannot autosave"), |_, ()| Ok(()));
    autosave.kept = Some(session.revision());
    Ok(())
}

/// Writes the latest work that can still be had, as the window ends with no chance to ask.
pub fn rescue(editor: &mut Editor) -> Result<()> {
    let Editor { autosave, session, camera, .. } = editor;
    match session.salvage() {
        Some((world, revision)) if autosave.kept <= Some(revision) => {
            save_seen_from(camera.viewpoint(), world, &autosave.prepare(session)?)
        }
        _ => Ok(()),
    }
}

/// Asks about the newest copy that was left behind, if there is one.
pub fn offer_recovery(editor: &mut Editor) {
    let entries = folder().ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
    let orphans = entries.filter_map(|entry| Orphan::at(entry.ok()?.path()));
    if let Some(orphan) = orphans.max_by_key(|orphan| orphan.written) {
        editor.dialog = Some(Box::new(Recovery(Some(orphan))));
    }
}

impl Orphan {
    fn at(path: PathBuf) -> Option<Self> {
        path.extension().filter(|extension| *extension == SAVE_EXTENSION)?;
        let (mut slot, mut name) = (Slot::lock(path).ok()?, String::new());
        slot.lock.read_to_string(&mut name).ok();
        Some(Self { written: fs::metadata(&slot.path).ok()?.modified().ok()?, slot, name })
    }

    /// Opens it as unsaved work, which this window then keeps in the same slot.
    pub fn recover(self, editor: &mut Editor) {
        let options = editor.session.document().options_for_any_world();
        let (path, document) = (self.slot.path.clone(), Document::new(None, options.clone()));
        editor.jobs.add(
            move || World::open(path, &options),
            |editor, world| {
                begin(editor, world, document)?;
                editor.session.mark_recovered();
                editor.autosave.discard()?;
                editor.autosave.slot = Some(self.slot);
                editor.autosave.kept = Some(editor.session.revision());
                editor.notices.tell("Recovered. Ctrl+S gives it a name");
                Ok(())
            },
        );
    }

    pub fn discard(self) -> Result<()> {
        self.slot.remove()
    }
}

impl Slot {
    fn create() -> Result<Self> {
        let (folder, since) = (folder()?, SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let name = format!("{}-{}.{SAVE_EXTENSION}", since.as_millis(), std::process::id());
        Self::lock(folder.join(name))
    }

    fn lock(path: PathBuf) -> Result<Self> {
        let lock_path = path.with_extension(LOCK_EXTENSION);
        let open =
            File::options().read(true).write(true).create(true).truncate(false).open(&lock_path);
        let lock = open.with_context(|| format!("cannot write {}", lock_path.display()))?;
        lock.try_lock()?;
        Ok(Self { lock, path })
    }

    fn set_name(&mut self, name: &str) -> std::io::Result<()> {
        self.lock.set_len(0)?;
        self.lock.rewind()?;
        self.lock.write_all(name.as_bytes())
    }

    fn remove(self) -> Result<()> {
        remove_if_there(&self.path)?;
        drop(self.lock);
        remove_if_there(&self.path.with_extension(LOCK_EXTENSION))
    }
}

fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}

fn folder() -> Result<PathBuf> {
    Ok(folders()?.data_local_dir().join("autosave"))
}
