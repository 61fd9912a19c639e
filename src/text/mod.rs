//! The one TOML reader, for scenes, materials, linkages and edits.
//!
//! Every error names its file and its line. Wrap a field in [`Spanned`] to report on it after
//! parsing, with [`TomlText::error`].

mod file;
mod inputs;
mod lenient;
mod overrides;
mod range;

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::DeTable;

pub(crate) use file::{lines_of, read_limited, reading, without_bom};
pub use inputs::Inputs;
pub(crate) use inputs::{open as open_input, warn};
pub(crate) use overrides::Override;
pub(crate) use range::check_range;

/// The longest text file that is read.
const MAX_BYTES: u64 = 64 << 20;
/// The most of a line that an error quotes.
const MAX_QUOTED_CHARS: usize = 100;

/// A name or a path, and where it is written.
pub(crate) type Name = Spanned<String>;

/// Some TOML, and where it came from.
#[derive(Clone, Debug)]
pub struct TomlText {
    origin: String,
    folder: PathBuf,
    text: String,
    overrides: Vec<Override>,
    /// Whether someone wrote it, and so can look up a line.
    is_written: bool,
}

impl TomlText {
    /// Reads a file, whose paths are relative to its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        let text = reading(path, || {
            let bytes = read_limited(path, MAX_BYTES)?;
            ensure!(!bytes.is_empty(), "the file is empty");
            String::from_utf8(bytes).map_err(|error| {
                let line = line_number(error.as_bytes(), error.utf8_error().valid_up_to());
                anyhow!("line {line} is not UTF-8 text; save it as UTF-8")
            })
        })?;
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Ok(Self { folder, text, ..Self::new(&path.display().to_string(), "") })
    }

    /// Text that is in no file, which errors call `origin`. Its paths are relative to the current
    /// folder.
    pub fn new(origin: &str, text: &str) -> Self {
        Self {
            origin: origin.into(),
            folder: PathBuf::new(),
            text: text.into(),
            overrides: Vec::new(),
            is_written: true,
        }
    }

    /// Text that the program made up, whose errors cite its overrides and no line.
    pub(crate) fn implied(origin: &str, text: &str) -> Self {
        Self { is_written: false, ..Self::new(origin, text) }
    }

    /// The same, with each `KEY=VALUE` in turn in place of what it says.
    pub(crate) fn overridden(mut self, settings: &[String]) -> Self {
        for typed in settings {
            let end = self.overrides.last().map_or(self.text.len(), |last| last.span.end);
            self.overrides.push(Override::after(end, typed));
        }
        self
    }

    /// What errors call it: a path, or a built-in name.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The folder that its paths are relative to.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The file that a path in it names.
    pub fn path_to(&self, typed: &str) -> PathBuf {
        self.folder.join(typed_path(typed))
    }

    /// Parses it as people type it: keys and variants in any letter case, `6` for `6.0` and `6.0`
    /// for `6`. `nan` and `inf` are refused.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        lenient::deserialize(self.table()?).map_err(|fault| match fault.span {
            Some(span) => self.error_at(span, fault.message),
            None => anyhow!("{}: {}", self.origin, fault.message),
        })
    }

    /// Its keys and values as they are written, each with its span.
    pub fn table(&self) -> Result<DeTable<'_>> {
        let own = DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let end = self.text.ceil_char_boundary(span.end + 1);
            let hint =
                syntax_hint(self.text.get(span.start..end).unwrap_or_default(), error.message());
            self.error_at(span, format!("{}{}", error.message(), hint.unwrap_or_default()))
        })?;
        self.overrides.iter().try_fold(own, |table, set| {
            set.apply(table).map_err(|message| self.error_at(set.span.clone(), message))
        })
    }

    /// An error about a value.
    pub fn error<T>(&self, about: &Spanned<T>, message: impl Display) -> Error {
        self.error_at(about.span(), message)
    }

    /// Tells whoever tracks the [`Inputs`] that something here will not do what it seems to.
    pub fn warn(&self, span: Range<usize>, message: impl Display) {
        inputs::warn(|| self.error_at(span, message).to_string());
    }

    /// Places another's error at a value.
    pub fn blame<T, U>(&self, about: &Spanned<T>, result: Result<U, impl Display>) -> Result<U> {
        result.map_err(|error| self.error(about, error))
    }

    /// An error about some bytes of the text, which gives their line's number and quotes it.
    pub fn error_at(&self, span: Range<usize>, message: impl Display) -> Error {
        if let Some(set) = self.overrides.iter().find(|set| set.span.end == span.end) {
            return anyhow!("{}, with --set {}: {message:#}", self.origin, set.typed);
        }
        if !self.is_written {
            let all = Vec::from_iter(self.overrides.iter().map(|set| set.typed.as_str()));
            return anyhow!("{}, with --set {}: {message:#}", self.origin, all.join(" --set "));
        }
        let number = line_number(self.text.as_bytes(), span.start);
        let line = self.text.lines().nth(number - 1).unwrap_or_default();
        let shown = line.trim_start_matches('\u{feff}').trim().chars();
        let quote: String = shown.filter(|c| !c.is_control()).take(MAX_QUOTED_CHARS).collect();
        anyhow!("{}, line {number}: {message:#}\n    {quote}", self.origin)
    }
}

/// The cause of a syntax error in text that looks right: a no-break space or a curly quote that was
/// pasted from a page, or a path from Windows.
fn syntax_hint(blamed: &str, message: &str) -> Option<String> {
    if message.contains("escape") || message.contains("unicode value") {
        return Some(" (write a path with `/`, or in 'single quotes')".into());
    }
    let odd = blamed.chars().find(|c| !c.is_ascii())?;
    Some(format!(" (`{odd}` is U+{:04X}, not plain ASCII)", u32::from(odd)))
}

fn line_number(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// A path that may have been typed on Windows.
pub(crate) fn typed_path(typed: &str) -> PathBuf {
    typed.replace('\\', "/").into()
}

/// Says that `wrong` is no `kind` (a key, a material), and which of `known` is nearest.
pub fn unknown_name<'a>(
    kind: &str,
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    match zandbak_compute::nearest_name(wrong, known) {
        Some(nearest) => format!("unknown {kind} `{wrong}`; the nearest is `{nearest}`"),
        None => format!("unknown {kind} `{wrong}`"),
    }
}

/// The same, with all of `known`, for a choice among few.
pub(crate) fn unknown_choice(kind: &str, wrong: &str, known: &[&str]) -> String {
    format!("{} (of {})", unknown_name(kind, wrong, known.iter().copied()), known.join(", "))
}
