//! Noticing that the scene, the materials or the shaders have been edited.

use std::collections::BTreeSet;
use std::iter::repeat;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Intent, reload, request};
use crate::formats::extension;
use crate::formats::outputs::real_path;
use crate::text::TomlText;
use crate::window::Waker;
use crate::window::editor::Editor;
use crate::window::session::Document;

/// An editor may save in several steps, so a file must be quiet for this long.
const SETTLE: Duration = Duration::from_millis(150);
/// The folders of a checkout that hold WGSL.
const SHADER_FOLDERS: [&str; 2] = ["compute/src", "render/src"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Scene,
    Materials,
    Shaders,
}

type Files = Vec<(PathBuf, Kind)>;

pub struct Watch {
    watcher: Option<(RecommendedWatcher, Files)>,
    /// The source of the document that it was set up for.
    watched: Option<Option<PathBuf>>,
    /// The scene's last reload failed, perhaps for a fault in its materials.
    pub scene_is_behind: bool,
    changes: (Sender<Kind>, Receiver<Kind>),
    changed: BTreeSet<Kind>,
    due: Option<Instant>,
    waker: Waker,
}

impl Watch {
    pub fn new(waker: Waker) -> Self {
        let (changes, changed) = (channel(), BTreeSet::new());
        Self {
            watcher: None,
            watched: None,
            scene_is_behind: false,
            changes,
            changed,
            due: None,
            waker,
        }
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// The old watcher runs until the new one does, so that no change falls between them.
    fn follow(&mut self, document: &Document, checkout: Option<PathBuf>) -> Result<()> {
        let files = files_of(document);
        if files.is_empty() && checkout.is_none() {
            self.watcher = None;
        } else if self.watcher.as_ref().is_none_or(|(_, watched)| *watched != files) {
            self.watcher = Some((self.watch(&files, checkout)?, files));
        }
        Ok(())
    }

    fn watch(&self, files: &Files, checkout: Option<PathBuf>) -> Result<RecommendedWatcher> {
        let (changes, waker, wanted) = (self.changes.0.clone(), self.waker.clone(), files.clone());
        let has_checkout = checkout.is_some();
        let hear = move |event: notify::Result<notify::Event>| {
            let writes = event.into_iter().filter(|event| !event.kind.is_access());
            for path in writes.flat_map(|event| event.paths) {
                let listed = wanted.iter().find(|(file, _)| *file == path).map(|(_, kind)| *kind);
                let shader = (has_checkout && extension(&path) == "wgsl").then_some(Kind::Shaders);
                if listed.or(shader).is_some_and(|kind| changes.send(kind).is_ok()) {
                    waker();
                }
            }
        };
        let mut watcher = notify::recommended_watcher(hear)?;
        let mut add = |folder: &Path, mode| {
            let added = watcher.watch(folder, mode);
            added.with_context(|| format!("cannot watch {}", folder.display()))
        };
        // Many editors replace a file instead of writing to it, so it is the folder that is watched.
        for folder in files.iter().filter_map(|(file, _)| file.parent()) {
            add(folder, RecursiveMode::NonRecursive)?;
        }
        for folder in checkout.iter().flat_map(|root| SHADER_FOLDERS.map(|name| root.join(name))) {
            add(&folder, RecursiveMode::Recursive)?;
        }
        Ok(watcher)
    }
}

/// Reloads what has changed, and says whether anything had.
pub fn attend(editor: &mut Editor) -> bool {
    let (watch, document) = (&mut editor.watch, editor.session.document());
    for kind in watch.changes.1.try_iter() {
        watch.changed.insert(kind);
        watch.due = Some(Instant::now() + SETTLE);
    }
    let is_due = watch.due.take_if(|due| Instant::now() >= *due).is_some();
    let is_new = watch.watched.as_ref() != Some(&document.source);
    if is_new {
        watch.watched = Some(document.source.clone());
        watch.scene_is_behind = false;
    }
    // After a change, the scene may name other materials, and a folder may have come or gone.
    if is_new || is_due {
        let followed = watch.follow(document, editor.session.gpu().shader_checkout());
        editor.notices.report_on("watch", followed);
    }
    if !is_due {
        return false;
    }
    if watch.scene_is_behind && watch.changed.remove(&Kind::Materials) {
        watch.changed.insert(Kind::Scene);
    }
    for kind in std::mem::take(&mut watch.changed) {
        match kind {
            Kind::Scene => request(editor, Intent::Reload),
            Kind::Materials => reload::materials(editor),
            Kind::Shaders => reload::shaders(editor),
        }
    }
    true
}

/// The document's files that can be edited as text, as the system will name them.
fn files_of(document: &Document) -> Files {
    let scene = document.source.as_ref().filter(|source| extension(source) == "toml");
    let named = scene.and_then(|scene| materials_named_by(scene));
    let materials = document.options.materials.iter().chain(&named);
    let files = materials.map(|file| (file, Kind::Materials)).chain(scene.zip(Some(Kind::Scene)));
    files.flat_map(|(file, kind)| entries_leading_to(file).zip(repeat(kind))).collect()
}

/// The links in a path, and its file, even while that is missing, or else its first folder that is.
fn entries_leading_to(file: &Path) -> impl Iterator<Item = PathBuf> {
    let links = file.ancestors().filter(|entry| entry.is_symlink());
    let links =
        links.filter_map(|link| Some(real_path(&link.with_file_name(".")).join(link.file_name()?)));
    let real = real_path(file);
    let end = real.ancestors().find(|entry| entry.parent().is_some_and(Path::is_dir));
    links.chain(end.map(Path::to_owned))
}

fn materials_named_by(scene: &Path) -> Option<PathBuf> {
    let toml = TomlText::read(scene).ok()?;
    let table: toml::Table = toml.parse().ok()?;
    let (_, name) = table.iter().find(|(key, _)| key.eq_ignore_ascii_case("materials"))?;
    Some(toml.path_to(name.as_str()?))
}
