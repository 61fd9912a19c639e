//! What a folder holds of dumps, and taking that away. Users keep their own files there too, so a
//! file is Zandbak's only if its name and its contents both say so.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Part, Pinned, raw};
use crate::formats::{Outputs, atomic, picture, reading};

/// The folder of a series that holds the dump of this tick.
pub fn folder_of_tick(series: &Path, tick: u64) -> PathBuf {
    series.join(name_of_tick(tick))
}

/// What that folder is called.
pub(crate) fn name_of_tick(tick: u64) -> String {
    format!("{tick:06}")
}

/// The tick that a folder of this name would hold.
pub fn tick_named(name: &Path) -> Option<u64> {
    let name = name.to_str()?;
    name.parse().ok().filter(|&tick| name == name_of_tick(tick))
}

/// The ticks that have a folder of their name, whoever made it, in order.
pub fn numbered_folders(folder: &Path) -> Result<Vec<u64>> {
    let mut ticks: Vec<_> = names_in(folder)?.iter().filter_map(|name| tick_named(name)).collect();
    ticks.sort_unstable();
    Ok(ticks)
}

/// What a folder holds, if it is one.
fn names_in(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    reading(folder, || fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into())).collect())
}

/// The ticks of the series in `folder`. A copy of a dump that is named for its date is not one.
pub(crate) fn series(folder: &Path) -> Result<Vec<u64>> {
    let mut ticks = numbered_folders(folder)?;
    ticks.retain(|&tick| {
        let dump = folder_of_tick(folder, tick);
        let stats = Pinned::read(&Part::Stats.path_in(&dump));
        stats.map_or_else(|_| !Part::written_in(&dump).is_empty(), |stats| stats.tick == tick)
    });
    Ok(ticks)
}

/// Whether a folder is itself a dump. Beside a series, a file needs more than a part's name.
pub(crate) fn is_dump(folder: &Path) -> Result<bool> {
    Ok(!Part::written_in(folder).is_empty()
        || !Part::found_in(folder).is_empty() && series(folder)?.is_empty())
}

/// Whether a folder is a dump or a series, which Zandbak wrote.
pub(crate) fn is_case(folder: &Path) -> Result<bool> {
    Ok(!Part::written_in(folder).is_empty() || !series(folder)?.is_empty())
}

/// Whether a case is named like a tick of the series around it, as a user's copy from some date is.
pub(crate) fn is_dated_copy(case: &Path) -> Result<bool> {
    let (Some(parent), Some(name)) = (case.parent(), case.file_name()) else { return Ok(false) };
    let Some(number) = tick_named(name.as_ref()) else { return Ok(false) };
    let ticks = series(parent)?;
    Ok(!ticks.is_empty() && !ticks.contains(&number))
}

/// Every dump and series at any depth below a folder, as paths within it. The folder that it is
/// compared with may lie in it, and is no case of it.
pub(crate) fn cases(suite: &Path, other: &Path) -> Result<BTreeSet<PathBuf>> {
    let other = fs::canonicalize(other).ok();
    let real = |folder: &Path| reading(folder, || Ok(fs::canonicalize(folder)?));
    let (mut cases, mut pending) = (BTreeSet::new(), Vec::new());
    if suite.is_dir() {
        pending.push((PathBuf::new(), vec![real(suite)?]));
    }
    while let Some((parent, trail)) = pending.pop() {
        let ticks = series(&suite.join(&parent))?;
        for inner in names_in(&suite.join(&parent))? {
            let name = parent.join(&inner);
            let folder = suite.join(&name);
            if !folder.is_dir() {
                continue;
            }
            let target = real(&folder)?;
            let leads_back = trail.iter().any(|passed| passed.starts_with(&target));
            if leads_back || other.as_ref() == Some(&target) {
                continue;
            }
            // A tick's own dump belongs to its series.
            let is_tick = tick_named(&inner).is_some_and(|tick| ticks.binary_search(&tick).is_ok());
            let is_named = if is_tick { !series(&folder)?.is_empty() } else { is_case(&folder)? };
            cases.extend(is_named.then(|| name.clone()));
            pending.push((name, [&trail[..], &[target]].concat()));
        }
    }
    Ok(cases)
}

/// The parts of a folder's own dump and series, and of these cases of it, as paths within it.
pub(crate) fn parts_within(folder: &Path, cases: &BTreeSet<PathBuf>) -> Result<BTreeSet<PathBuf>> {
    let own = (cases.is_empty() || is_case(folder)?).then(PathBuf::new);
    let mut dumps = Vec::new();
    for case in own.iter().chain(cases) {
        dumps.extend(is_dump(&folder.join(case))?.then(|| case.clone()));
        dumps.extend(series(&folder.join(case))?.iter().map(|&tick| folder_of_tick(case, tick)));
    }
    let parts = |dump: PathBuf| {
        Part::found_in(&folder.join(&dump)).into_iter().map(move |part| part.path_in(&dump))
    };
    Ok(dumps.into_iter().flat_map(parts).collect())
}

/// Where the heat map of a frame goes, unless it is asked for elsewhere.
pub(crate) fn heat_map_of(frame: &Path) -> PathBuf {
    frame.with_extension("diff.png")
}

/// All that runs and comparisons have left in one dump. Those of `replaced` count even if another
/// program has saved them since.
pub(super) fn leftovers(dump: &Path, replaced: &[Part]) -> Vec<PathBuf> {
    let written = Part::written_in(dump);
    let is_left = |part: &Part| {
        written.contains(part)
            || !written.is_empty() && *part != Part::Stats && replaced.contains(part)
    };
    let parts = Part::found_in(dump).into_iter().filter(is_left).map(|part| part.path_in(dump));
    let heat_maps = [Part::Color, Part::Depth].map(|part| heat_map_of(&part.path_in(dump)));
    let heat_maps = heat_maps.into_iter().filter(|path| picture::is_own_png(path));
    parts.chain(heat_maps).chain(raw::found_in(dump)).collect()
}

/// Fails if one of these files within `folder` must not be removed.
pub(crate) fn check_removable(folder: &Path, files: &[PathBuf], outputs: &Outputs) -> Result<()> {
    for file in files {
        outputs.check_unread(file)?;
        for parent in folders_between(folder, file) {
            let name = parent.display();
            ensure!(!parent.is_symlink(), "{name} is a link, and no file is removed through one");
        }
    }
    Ok(())
}

/// Removes a file within `folder`, and the folders between that this leaves empty and no output needs.
pub(crate) fn remove(folder: &Path, file: &Path, outputs: &Outputs) -> Result<()> {
    fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
    let mut unneeded = folders_between(folder, file).take_while(|parent| !outputs.go_in(parent));
    unneeded.try_for_each(fs::remove_dir).ok();
    Ok(())
}

fn folders_between<'a>(folder: &'a Path, file: &'a Path) -> impl Iterator<Item = &'a Path> {
    file.ancestors().skip(1).take_while(move |parent| *parent != folder)
}

/// Makes a dump's folder, and fails now if files cannot be written in it.
pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    atomic::check_writable(&Part::Stats.path_in(folder))
}
