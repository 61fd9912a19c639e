//! Opening and saving, with a question before any unsaved work is dropped.

mod autosave;
mod import;
mod jobs;
mod reload;
mod watch;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

pub use autosave::{Autosave, Orphan, offer_recovery};
pub use import::{STAMP_EXTENSIONS, import};
pub use jobs::{Jobs, finish_all as finish_jobs};
pub use watch::Watch;

use super::dialogs::{Browser, Unsaved};
use super::exports::film;
use super::session::Document;
use super::studio::Studio;
use super::tools::stamp;
use crate::World;
use crate::formats::extension;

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
pub fn request(studio: &mut Studio, intent: Intent) {
    // A save that is under way may answer the question.
    studio.jobs.add(
        || Ok(()),
        |studio, ()| {
            if studio.session.is_unsaved() {
                studio.dialog = Some(Box::new(Unsaved(intent)));
            } else {
                perform(studio, intent);
            }
            Ok(())
        },
    );
}

/// Opens a file that was dropped on the window or, with the stamp in the hand, takes a model as that.
pub fn receive(studio: &mut Studio, path: &Path) {
    if stamp::is_in_hand(studio) && STAMP_EXTENSIONS.contains(&extension(path).as_str()) {
        studio.attempt(|studio| import(studio, path));
    } else {
        request(studio, Intent::Open(path.into()));
    }
}

/// Goes ahead without asking.
pub fn perform(studio: &mut Studio, intent: Intent) {
    let options = studio.session.document().options_for_any_world();
    match intent {
        Intent::Open(source) => {
            let document = Document::new(Some(source.clone()), options.clone());
            studio.notices.tell(format!("Opening {}...", document.name()));
            let open = move || Ok(World::open(source, &options));
            studio.jobs.add(open, |studio, world| {
                studio.notices.hush();
                begin(studio, world?, document)
            });
        }
        Intent::New(scene) => {
            let document = Document::new(None, options.clone());
            let build = move || World::from_scene(&scene, &options);
            studio.jobs.add(build, |studio, world| begin(studio, world, document));
        }
        Intent::Reload => reload::scene(studio),
        Intent::Quit => studio.is_closing = true,
    }
}

/// Shows a world that has just been read, paused and from its own viewpoint.
fn begin(studio: &mut Studio, world: World, document: Document) -> Result<()> {
    let name = document.name();
    studio.session.open(world, document)?;
    studio.meet_new_world();
    studio.pace.set_running(false);
    studio.notices.tell(format!("Opened {name}"));
    Ok(())
}

/// Saves to the world's own file, or asks for one. `then` follows only if that succeeds.
pub fn save(studio: &mut Studio, then: Option<Intent>) -> Result<()> {
    match studio.session.document().source.clone().filter(|path| is_save(path)) {
        Some(path) => save_as(studio, path, then)?,
        None => Browser::to_save(studio, then),
    }
    Ok(())
}

pub fn save_as(studio: &mut Studio, path: PathBuf, then: Option<Intent>) -> Result<()> {
    World::check_save_path(&path)?;
    let checkpoint = studio.session.checkpoint(studio.camera.viewpoint())?;
    let (edition, destination) = (studio.session.edition(), path.clone());
    studio.jobs.add(
        move || checkpoint.world()?.save(destination),
        move |studio, ()| {
            if is_save(&path) {
                studio.notices.tell(format!("Saved {}", path.display()));
                studio.session.mark_saved(edition, path);
            } else {
                studio.notices.tell(format!(
                    "Exported the cells to {}; only a .zbk holds the rest",
                    path.display()
                ));
            }
            then.into_iter().for_each(|intent| request(studio, intent));
            Ok(())
        },
    );
    Ok(())
}

fn is_save(path: &Path) -> bool {
    extension(path) == SAVE_EXTENSION
}

/// Follows up on finished jobs and changed files, and autosaves. Says whether anything came of it.
pub fn attend(studio: &mut Studio) -> bool {
    let has_news = jobs::finish(studio) | watch::attend(studio);
    let autosaved = autosave::attend(studio);
    studio.notices.report(autosaved).is_none() || has_news
}

/// When [`attend`] will next have something to do, unless it is woken first.
pub fn next_chore(studio: &Studio) -> Option<Instant> {
    [studio.watch.due(), studio.autosave.due(&studio.session)].into_iter().flatten().min()
}

/// Finishes every file that is being written. Only a clean end takes the autosave away.
pub fn close(mut studio: Studio, outcome: Result<()>) -> Result<()> {
    film::stop(&mut studio);
    finish_jobs(&mut studio);
    let Err(error) = outcome else { return studio.autosave.discard() };
    studio.attempt(autosave::rescue);
    Err(if studio.autosave.is_kept() {
        error.context("Zandbak had to close, and will offer your unsaved work when it next opens")
    } else {
        error
    })
}
