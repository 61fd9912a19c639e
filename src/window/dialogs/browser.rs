//! Choosing a file, inside the window, so that it needs nothing from the desktop.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use imgui::{MouseButton, Ui};

use super::Answer::{Cancel, Yes};
use super::{Dialog, answer};
use crate::formats::{FORMATS, extension};
use crate::window::editor::Editor;
use crate::window::exports::film;
use crate::window::files::{self, Intent, SAVE_EXTENSION};
use crate::window::panels::widgets::{complaint, em};

type Accept = Box<dyn Fn(&mut Editor, PathBuf) -> Result<()>>;

pub struct Browser {
    title: &'static str,
    /// Those of the files that are listed. A new name without one gets the first.
    extensions: Vec<&'static str>,
    /// Whether the file is to be written.
    writes: bool,
    accept: Accept,
    folder: PathBuf,
    /// Folders, marked `false`, and then files.
    entries: Vec<(bool, PathBuf)>,
    name: String,
    wants_focus: bool,
    complaint: Option<String>,
    /// The file that the user has been warned will be replaced.
    warned_of: Option<PathBuf>,
}

impl Browser {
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
        let mut browser = Self {
            title,
            extensions,
            writes: suggestion.is_some(),
            accept: Box::new(accept),
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: suggestion.unwrap_or_default().display().to_string(),
            wants_focus: true,
            complaint: None,
            warned_of: None,
        };
        let beside = editor.session.document().source.as_deref().and_then(Path::parent);
        let entered =
            browser.enter(beside.filter(|folder| folder.is_dir()).unwrap_or(Path::new(".")));
        browser.complaint = entered.err().map(|error| format!("{error:#}"));
        editor.dialog = Some(Box::new(browser));
    }

    fn enter(&mut self, folder: &Path) -> Result<()> {
        let cannot = || format!("cannot list {}", folder.display());
        // Unlike the standard library's, this leaves out Windows' `\\?\`, after which `..` is a name.
        let (folder, listing) = (dunce::canonicalize(folder), folder.read_dir());
        let paths = listing.with_context(cannot)?.filter_map(|entry| Some(entry.ok()?.path()));
        let shown = paths
            .filter(|path| !file_name(path).starts_with('.'))
            .map(|path| (!path.is_dir(), path));
        let is_wanted = |path: &Path| self.extensions.contains(&extension(path).as_str());
        self.entries = shown.filter(|(is_file, path)| !is_file || is_wanted(path)).collect();
        self.entries
            .sort_by_cached_key(|(is_file, path)| (*is_file, file_name(path).to_lowercase()));
        self.folder = folder.with_context(cannot)?;
        self.entries.splice(..0, self.folder.parent().map(|_| (false, self.folder.join(".."))));
        Ok(())
    }

    /// Lays out the listing, and gives the entry that is to be entered or accepted.
    fn list(&mut self, ui: &Ui) -> Option<PathBuf> {
        let _frame =
            ui.child_window("entries").size([em(ui, 30.0), em(ui, 16.0)]).border(true).begin()?;
        let mut chosen = None;
        for at in imgui::ListClipper::new(self.entries.len() as i32).begin(ui).iter() {
            let (is_file, path) = &self.entries[at as usize];
            let (name, corner, _id) = (file_name(path), ui.cursor_pos(), ui.push_id_int(at));
            // The name is drawn apart, since imgui would read marks in a label.
            if ui
                .selectable_config("##entry")
                .selected(name == self.name)
                .allow_double_click(true)
                .close_popups(false)
                .build()
            {
                let is_chosen = !is_file || ui.is_mouse_double_clicked(MouseButton::Left);
                chosen = is_chosen.then(|| path.clone());
                if *is_file {
                    self.name.clone_from(&name);
                }
            }
            ui.set_cursor_pos(corner);
            ui.text(if *is_file { name } else { name + "/" });
        }
        chosen
    }

    /// `~` is the home folder, as in a shell. Windows puts quotes round a path that is copied.
    fn typed_path(&self) -> PathBuf {
        let name = self.name.trim();
        let name = Path::new(
            name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(name),
        );
        match name.strip_prefix("~").ok().zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.folder.join(name),
        }
    }

    /// Says whether the dialog is done.
    fn choose(&mut self, editor: &mut Editor, mut path: PathBuf) -> Result<bool> {
        if path.is_dir() {
            if path == self.typed_path() {
                self.name.clear();
            }
            return self.enter(&path).map(|()| false);
        }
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
        (self.accept)(editor, path).map(|()| true)
    }
}

impl Dialog for Browser {
    fn title(&self) -> &'static str {
        self.title
    }

    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool> {
        let wrap = ui.push_text_wrap_pos_with_pos(em(ui, 30.0));
        ui.text_disabled(self.folder.display().to_string());
        wrap.end();
        let listed = self.list(ui);
        if std::mem::take(&mut self.wants_focus) {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(em(ui, 30.0));
        let hint = format!("A name or a path: .{}", self.extensions.join(", ."));
        ui.input_text("##name", &mut self.name).hint(hint).auto_select_all(true).build();
        if let Some(text) = &self.complaint {
            complaint(ui, text, em(ui, 30.0));
        }
        let given =
            answer(ui, &[(if self.writes { "Save" } else { "Open" }, Yes), ("Cancel", Cancel)]);
        let typed = (given == Some(Yes)).then(|| self.typed_path());
        let Some(path) = listed.or(typed) else { return Ok(given.is_some()) };
        let outcome = self.choose(editor, path);
        self.complaint = outcome.as_ref().err().map(|error| format!("{error:#}"));
        self.wants_focus = given.is_some();
        Ok(outcome.unwrap_or(false))
    }
}

fn file_name(path: &Path) -> String {
    path.components()
        .next_back()
        .map(|last| last.as_os_str().to_string_lossy().into())
        .unwrap_or_default()
}
