//! Choosing a file, in the desktop's dialog. The window meanwhile takes a typed path, so that work
//! can be saved on a desktop that has none.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use imgui::Ui;

use super::Answer::{Cancel, No, Yes};
use super::desktop::{self, Reply};
use super::{Dialog, answer};
use crate::formats::FORMATS;
use crate::window::editor::Editor;
use crate::window::exports::film;
use crate::window::files::{self, Intent, SAVE_EXTENSION};
use crate::window::panels::widgets::{complaint, em};

type Accept = Box<dyn Fn(&mut Editor, PathBuf) -> Result<()>>;

pub struct FileDialog {
    title: &'static str,
    /// Those of the files that are listed. A new name without one gets the first.
    extensions: Vec<&'static str>,
    /// Whether the file is to be written.
    writes: bool,
    accept: Accept,
    folder: PathBuf,
    /// While the desktop's dialog is open.
    reply: Option<Arc<OnceLock<Reply>>>,
    name: String,
    wants_focus: bool,
    complaint: Option<String>,
    /// The file that the user has been warned will be replaced.
    warned_of: Option<PathBuf>,
}

impl FileDialog {
    pub fn to_open(editor: &mut Editor) {
        let readable = FORMATS.iter().filter(|format| format.is_readable());
        let extensions = readable.flat_map(|format| format.extensions).copied().collect();
        Self::open(editor, "Open", extensions, None, |editor, path| {
            files::request(editor, Intent::Open(path));
            Ok(())
        });
    }

    pub fn to_import(editor: &mut Editor) {
        let import = |editor: &mut Editor, path: PathBuf| files::import(editor, &path);
        Self::open(editor, "Stamp a model", files::stamp_extensions(), None, import);
    }

    pub fn to_save(editor: &mut Editor, then: Option<Intent>) {
        let name = Path::new(&editor.session.document().name()).with_extension(SAVE_EXTENSION);
        let writable = FORMATS.iter().filter(|format| format.is_writable());
        let mut extensions: Vec<_> = writable.map(|format| format.extensions[0]).collect();
        extensions.sort_by_key(|extension| *extension != SAVE_EXTENSION);
        let save = move |editor: &mut Editor, path| files::save_as(editor, path, then.clone());
        Self::open(editor, "Save as", extensions, Some(name), save);
    }

    pub fn to_record(editor: &mut Editor) {
        Self::to_film(editor, "Record to", film::start);
    }

    pub fn to_record_range(editor: &mut Editor) {
        editor.pace.set_running(false);
        Self::to_film(editor, "Record the range to", film::start_range);
    }

    fn to_film(
        editor: &mut Editor,
        title: &'static str,
        start: fn(&mut Editor, PathBuf) -> Result<()>,
    ) {
        let name = editor.export_names.fresh(".gif").file_name().map(PathBuf::from);
        Self::open(editor, title, vec!["gif", "apng", "mp4", "webm"], name, start);
    }

    /// It starts in the folder of the world that is open. A suggested name makes it one for writing.
    fn open(
        editor: &mut Editor,
        title: &'static str,
        extensions: Vec<&'static str>,
        suggestion: Option<PathBuf>,
        accept: impl Fn(&mut Editor, PathBuf) -> Result<()> + 'static,
    ) {
        let beside = editor.session.document().source.as_deref().and_then(Path::parent);
        let folder = beside.filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let mut dialog = Self {
            title,
            extensions,
            writes: suggestion.is_some(),
            accept: Box::new(accept),
            folder: std::path::absolute(folder).unwrap_or_else(|_| folder.into()),
            reply: None,
            name: suggestion.unwrap_or_default().display().to_string(),
            wants_focus: true,
            complaint: None,
            warned_of: None,
        };
        dialog.ask_the_desktop(editor);
        editor.dialog = Some(Box::new(dialog));
    }

    fn ask_the_desktop(&mut self, editor: &Editor) {
        let dialog = rfd::AsyncFileDialog::new().set_title(self.title).set_directory(&self.folder);
        // A filter minds the letter case on Linux, and Zandbak does not.
        let cases = self.extensions.iter().flat_map(|it| [it.to_string(), it.to_uppercase()]);
        let dialog = dialog.add_filter(self.extensions.join(", "), &Vec::from_iter(cases));
        let waker = editor.waker.clone();
        self.reply = Some(if self.writes {
            desktop::wait_for(
                dialog.set_file_name(file_name(&self.typed_path())).save_file(),
                waker,
            )
        } else {
            desktop::wait_for(dialog.pick_file(), waker)
        });
    }

    /// `~` is the home folder, as in a shell. Windows puts quotes round a path that is copied.
    fn typed_path(&self) -> PathBuf {
        let name = self.name.trim();
        let name = Path::new(name.strip_circumfix('"', '"').unwrap_or(name));
        match name.strip_prefix("~").ok().zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.folder.join(name),
        }
    }

    fn choose(&mut self, editor: &mut Editor, mut path: PathBuf) -> Result<()> {
        ensure!(!path.is_dir(), "{} is a folder", path.display());
        if self.writes && path.extension().is_none() {
            path.set_extension(self.extensions[0]);
        }
        ensure!(self.writes || path.exists(), "there is no file {}", path.display());
        let is_warned = self.warned_of.replace(path.clone()).as_ref() == Some(&path);
        let replaces = self.writes && path.exists();
        ensure!(
            !replaces || is_warned,
            "{} exists. Choose it again to replace it.",
            file_name(&path)
        );
        (self.accept)(editor, path)
    }
}

impl Dialog for FileDialog {
    fn title(&self) -> &'static str {
        self.title
    }

    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool> {
        let reply = self.reply.take_if(|it| it.get().is_some()).and_then(|it| it.get().cloned());
        let chosen = match reply {
            Some(Reply::Cancelled) => return Ok(true),
            Some(Reply::Failed(cause)) => {
                let advice = "The desktop showed no dialog: it needs xdg-desktop-portal or zenity";
                self.complaint.get_or_insert(format!("{advice}. {cause}"));
                None
            }
            Some(Reply::Chosen(path)) => {
                // The desktop has asked about replacing it.
                (self.name, self.warned_of) = (path.display().to_string(), Some(path.clone()));
                Some(path)
            }
            None => None,
        };
        let wrap = ui.push_text_wrap_pos_with_pos(em(ui, 30.0));
        if self.reply.is_some() {
            ui.text("Choose the file in the desktop's dialog, or type its path");
        }
        ui.text_disabled(self.folder.display().to_string());
        wrap.end();
        if std::mem::take(&mut self.wants_focus) {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(em(ui, 30.0));
        let hint = format!("A name or a path: .{}", self.extensions.join(", ."));
        ui.input_text("##name", &mut self.name).hint(hint).auto_select_all(true).build();
        if let Some(text) = &self.complaint {
            complaint(ui, text, em(ui, 30.0));
        }
        let verb = if self.writes { "Save" } else { "Open" };
        let given = answer(ui, &[(verb, Yes), ("Browse...", No), ("Cancel", Cancel)]);
        if given == Some(No) && self.reply.is_none() {
            self.complaint = None;
            self.ask_the_desktop(editor);
        }
        let typed = (given == Some(Yes)).then(|| self.typed_path());
        let Some(path) = chosen.or(typed) else { return Ok(given == Some(Cancel)) };
        self.complaint = self.choose(editor, path).err().map(|error| format!("{error:#}"));
        self.wants_focus = true;
        Ok(self.complaint.is_none())
    }

    fn has_news(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| reply.get().is_some())
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
