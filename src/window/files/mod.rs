//! Opening and saving, with a question before any unsaved work is dropped.

mod autosave;
mod import;
mod jobs;
mod reload;
pub mod room;
mod versions;
mod watch;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

pub use autosave::{Autosave, Orphan, offer_recovery};
pub use import::{import, stamp_extensions};
pub use jobs::{Jobs, finish_all as finish_jobs};
pub use versions::Versions;
pub use watch::Watch;

use super::Stopped;
use super::dialogs::{Changed, FileDialog, Unsaved};
use super::editor::Editor;
use super::exports::film;
use super::session::Document;
use super::tools::stamp;
use crate::formats::{Outputs, extension};
use crate::text::Inputs;
use crate::{Viewpoint, World};

/// The one format that holds the whole of a world.
pub const SAVE_EXTENSION: &str = "zbk";

/// Something that would drop the world that is open.
#[derive(Clone)]
pub enum Intent {
    /// A built-in name or a file.
    Open(PathBuf),
    /// A scene's text.
    New(String),
    /// The scene that is open, which has changed.
    Reload,
    Quit,
}

/// Goes ahead, or asks first if there is unsaved work.
pub fn request(editor: &mut Editor, intent: Intent) {
    // A save that is under way may answer the question.
    editor.jobs.add(
        || Ok(()),
        |editor, ()| {
            if editor.session.is_unsaved() {
                editor.dialog = Some(Box::new(Unsaved(intent)));
            } else {
                perform(editor, intent);
            }
            Ok(())
        },
    );
}

/// Opens a file that was dropped on the window or, with the stamp selected, takes a model as that.
pub fn receive(editor: &mut Editor, path: &Path) {
    if stamp::is_selected(editor) && stamp_extensions().contains(&extension(path).as_str()) {
        editor.attempt(|editor| import(editor, path));
    } else {
        request(editor, Intent::Open(path.into()));
    }
}

/// Goes ahead without asking.
pub fn perform(editor: &mut Editor, intent: Intent) {
    let options = editor.session.document().options_for_any_world();
    match intent {
        Intent::Open(source) => {
            let name = source.file_name().unwrap_or_default().display();
            editor.notices.tell(format!("Opening {name}..."));
            let open = move || Ok(Document::open(source, options));
            editor.jobs.add(open, |editor, opened| {
                editor.notices.hush();
                opened.and_then(|(world, document)| begin(editor, world, document))
            });
        }
        Intent::New(scene) => {
            let document = Document::new(None, options.clone());
            let build = move || World::from_scene(&scene, &options);
            editor.jobs.add(build, |editor, world| begin(editor, world, document));
        }
        Intent::Reload => reload::scene(editor),
        Intent::Quit => editor.is_closing = true,
    }
}

/// Shows a world that has just been read, paused and from its own viewpoint.
fn begin(editor: &mut Editor, world: World, document: Document) -> Result<()> {
    let name = document.name();
    editor.session.open(world, document)?;
    editor.notices.warn(&editor.session.inputs_mut().take_warnings());
    editor.meet_new_world();
    editor.pace.reset();
    editor.notices.tell(format!("Opened {name}"));
    Ok(())
}

/// Saves to the world's own file, or asks for one. `then` follows only if that succeeds.
pub fn save(editor: &mut Editor, then: Option<Intent>) -> Result<()> {
    match editor.session.document().source.clone().filter(|path| is_save(path)) {
        Some(path) => write(editor, path, false, then)?,
        None => FileDialog::to_save(editor, then),
    }
    Ok(())
}

/// Saves to a file that the user has chosen, whatever it holds.
pub fn save_as(editor: &mut Editor, path: PathBuf, then: Option<Intent>) -> Result<()> {
    write(editor, path, true, then)
}

fn write(editor: &mut Editor, path: PathBuf, is_chosen: bool, then: Option<Intent>) -> Result<()> {
    Outputs::sparing(&editor.session.document().inputs).save(&path)?;
    let (checkpoint, viewpoint) = (editor.session.checkpoint()?, editor.camera.viewpoint());
    let (edition, destination) = (editor.session.edition(), path.clone());
    let versions = editor.session.document().versions.clone();
    editor.jobs.add(
        move || {
            let world = checkpoint.world()?;
            if !is_chosen && versions.has_changed(&destination) {
                return Ok(None);
            }
            let mut tracked = Inputs::default();
            tracked.track(|| save_seen_from(viewpoint, world, &destination))?;
            versions.note(&destination);
            Ok(Some(tracked.take_warnings()))
        },
        move |editor, written| {
            let Some(warnings) = written else {
                editor.dialog = Some(Box::new(Changed { path, then }));
                return Ok(());
            };
            if !warnings.is_empty() {
                editor.notices.warn(&warnings);
            }
            if is_save(&path) {
                editor.notices.tell(format!("Saved {}", path.display()));
                editor.session.mark_saved(edition, path);
            } else {
                editor.notices.tell(format!(
                    "Exported the cells to {}; only a .zbk holds the rest",
                    path.display()
                ));
            }
            then.into_iter().for_each(|intent| request(editor, intent));
            Ok(())
        },
    );
    Ok(())
}

/// Writes a world that is to open at this viewpoint.
fn save_seen_from(viewpoint: Viewpoint, mut world: World, path: &Path) -> Result<()> {
    world.state.camera = Some(viewpoint);
    world.save(path)
}

fn is_save(path: &Path) -> bool {
    extension(path) == SAVE_EXTENSION
}

/// Follows up on finished jobs and changed files, and autosaves. Says whether anything came of it.
pub fn attend(editor: &mut Editor) -> bool {
    let has_news = jobs::finish(editor) | watch::attend(editor);
    let autosaved = autosave::attend(editor);
    editor.notices.report(autosaved).is_none() || has_news
}

/// When [`attend`] will next have something to do, unless it is woken first.
pub fn next_chore(editor: &Editor) -> Option<Instant> {
    [editor.watch.due(), editor.autosave.due(&editor.session)].into_iter().flatten().min()
}

/// Finishes every file that is being written. Unless the user chose to quit, unsaved work is kept.
pub fn close(mut editor: Editor, outcome: Result<()>) -> Result<()> {
    film::stop(&mut editor);
    finish_jobs(&mut editor);
    match outcome {
        Err(error) if editor.session.is_unsaved() => {
            editor.attempt(autosave::rescue);
            let offer = "Zandbak had to close, and will offer your unsaved work when it next opens";
            Err(if editor.autosave.is_kept() { error.context(offer) } else { error })
        }
        Err(error) if !error.is::<Stopped>() => Err(error),
        _ => editor.autosave.discard(),
    }
}
