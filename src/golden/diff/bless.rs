//! Accepting a result: copying it over the golden one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::Comparison;
use crate::formats::dump::{self, Part};
use crate::formats::outputs::check_extension;
use crate::formats::{Format, Outputs, atomic, reading};
use crate::text::Inputs;

/// What blessing did to one golden file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case", tag = "change", content = "file")]
#[allow(missing_docs, reason = "the variants are plain")]
pub enum Blessed {
    Added(PathBuf),
    Replaced(PathBuf),
    Removed(PathBuf),
}

/// Makes `golden` the same as `actual`, and lists what that changed. In a folder, it removes only
/// files that Zandbak wrote. If `actual` is damaged, or would itself be changed, nothing is.
pub fn bless(golden: &Path, actual: &Path) -> Result<Vec<Blessed>> {
    let (mut copies, stale) = plan(golden, actual)?;
    // Comparing it with itself reads all of it.
    Comparison::default().run(actual, actual)?;
    let inputs: Inputs = copies.iter().map(|(from, _)| from).collect();
    copies.retain(|(from, to)| !has_same_bytes(from, to));

    let outputs = Outputs::sparing(&inputs);
    let check = || {
        copies.iter().try_for_each(|(_, to)| outputs.check_unread(to))?;
        dump::check_removable(golden, &stale, &outputs)
    };
    check()
        .with_context(|| format!("cannot bless {} as {}", actual.display(), golden.display()))?;
    for (_, to) in &copies {
        to.parent().filter(|_| actual.is_dir()).map(dump::create_folder).transpose()?;
        atomic::check_writable(to)?;
    }

    let mut changes = Vec::new();
    for (from, to) in copies {
        let change = if to.exists() { Blessed::Replaced } else { Blessed::Added };
        let mut source = reading(&from, || Ok(fs::File::open(&from)?))?;
        atomic::write(&to, |out| std::io::copy(&mut source, out).map(drop).context("cannot copy"))?;
        changes.push(change(to));
    }
    for file in stale {
        dump::remove(golden, &file, &outputs)?;
        changes.push(Blessed::Removed(file));
    }
    Ok(changes)
}

/// Where a file is copied from, and to.
type Copy = (PathBuf, PathBuf);

/// What to copy, and what to remove.
fn plan(golden: &Path, actual: &Path) -> Result<(Vec<Copy>, Vec<PathBuf>)> {
    if !actual.is_dir() {
        let format = Format::of_file(actual)?;
        let is_apt = Format::named_by(golden) == Some(format);
        ensure!(is_apt, "{} is not a name for {}", golden.display(), format.name);
        check_extension(&atomic::follow_links(golden), format.extensions)?;
        return Ok((vec![(actual.into(), golden.into())], Vec::new()));
    }
    check_extension(golden, &[])?;
    let new_cases = dump::cases(actual, golden)?;
    let parts = dump::parts_within(actual, &new_cases)?;
    ensure!(!parts.is_empty(), "cannot bless: {} holds no dump", actual.display());
    let mut old_cases = BTreeSet::new();
    for case in dump::cases(golden, actual)? {
        if new_cases.contains(&case) || !dump::is_dated_copy(&golden.join(&case))? {
            old_cases.insert(case);
        }
    }
    // Either is more likely a name left out than a wish to lose the golden.
    ensure!(
        old_cases.is_empty() || !new_cases.is_empty(),
        "{}, or remove the cases from {} first",
        mismatch(golden, actual),
        golden.display()
    );
    let is_lone = old_cases.is_empty() && dump::is_case(golden)?;
    ensure!(!is_lone || new_cases.is_empty() || dump::is_case(actual)?, mismatch(actual, golden));

    let old_parts = dump::parts_within(golden, &old_cases)?;
    let stale = old_parts.difference(&parts).map(|part| golden.join(part));
    let folders = old_cases.iter().map(|case| golden.join(case)).chain([golden.into()]);
    let notes = folders.filter_map(|folder| dump::stale_note_in(&folder));
    let stale = stale.filter(|file| Part::is_written_at(file)).chain(notes);
    let copies = parts.iter().map(|part| (actual.join(part), golden.join(part)));
    Ok((copies.collect(), stale.collect()))
}

fn mismatch(suite: &Path, case: &Path) -> String {
    format!(
        "cannot bless: {} is a suite, and {} is one dump or series; name the case in both",
        suite.display(),
        case.display()
    )
}

fn has_same_bytes(a: &Path, b: &Path) -> bool {
    let length = |path| fs::metadata(path).ok().map(|file| file.len());
    length(a) == length(b) && fs::read(a).is_ok_and(|a| fs::read(b).is_ok_and(|b| a == b))
}

impl fmt::Display for Blessed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Added(file) => write!(out, "added {}", file.display()),
            Self::Replaced(file) => write!(out, "replaced {}", file.display()),
            Self::Removed(file) => write!(out, "removed {}", file.display()),
        }
    }
}
