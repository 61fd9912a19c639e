//! The folders of `src/` stand in the order of the table in docs/architecture.md.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// A file's code, without its comments and its tests.
struct Source {
    path: PathBuf,
    folder: String,
    code: String,
}

/// Each folder's row in the table, from the top.
fn depths() -> BTreeMap<String, usize> {
    let page = include_str!("../../docs/architecture.md");
    let table = page.lines().skip_while(|line| *line != "| folder | holds |").skip(2);
    let rows = table.map_while(|line| line.split('|').nth(1)).enumerate();
    rows.flat_map(|(depth, cell)| words(cell).map(move |name| (name.into(), depth))).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn sources_in(folder: &Path) -> Vec<Source> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        if path.is_dir() {
            return sources_in(&path);
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>();
        let folder = path.iter().nth(1).unwrap().to_str().unwrap().into();
        vec![Source { path, folder, code: code.join("\n") }]
    };
    let is_code = |path: &PathBuf| {
        path.is_dir()
            || path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs")
    };
    paths.filter(is_code).flat_map(read).collect()
}

fn layered_sources() -> Vec<Source> {
    let mut sources = sources_in(Path::new("src"));
    sources.retain(|source| !["lib.rs", "main.rs"].contains(&source.folder.as_str()));
    sources
}

/// The folder of each name at the crate's root: the folders themselves, and what `lib.rs` exports.
fn homes() -> BTreeMap<String, String> {
    let mut homes: BTreeMap<_, _> = depths().into_keys().map(|it| (it.clone(), it)).collect();
    for export in include_str!("../../src/lib.rs").split("\npub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let folder = names.next().unwrap();
        if homes.contains_key(folder) {
            homes.extend(names.map(|name| (name.into(), folder.into())));
        }
    }
    homes
}

/// The first name of each path that starts with `crate::`.
fn roots(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| words(path).next()).collect()
}

#[test]
fn every_file_is_in_a_folder_of_the_table() {
    let depths = depths();
    for Source { path, folder, .. } in layered_sources() {
        assert!(depths.contains_key(&folder), "{} is in no layer", path.display());
    }
}

#[test]
fn a_folder_names_only_those_below_it() {
    let (depths, homes) = (depths(), homes());
    let mut uses = 0;
    for Source { path, folder, code } in layered_sources() {
        for home in roots(&code).into_iter().filter_map(|name| homes.get(name)) {
            let is_allowed = *home == folder || depths[home] > depths[&folder];
            assert!(is_allowed, "{} uses `{home}`, which is not below it", path.display());
            uses += 1;
        }
    }
    assert!(uses > 100, "only {uses} uses were found");
}

/// A door, such as `Sandbox::render`, is a method that a higher folder adds. It needs no import.
#[test]
fn no_folder_calls_a_door_to_one_above_it() {
    let (depths, homes, sources) = (depths(), homes(), layered_sources());
    let mut doors = Vec::new();
    for source in &sources {
        for block in source.code.split("\nimpl ").skip(1) {
            let (owner, body) = block.split("\n}").next().unwrap().split_once(" {").unwrap();
            if homes.get(owner).is_some_and(|home| *home != source.folder) {
                let names = body.split(" fn ").skip(1).map(|rest| words(rest).next().unwrap());
                doors.extend(names.map(|name| (owner, name, depths[&source.folder])));
            }
        }
    }
    assert!(doors.iter().any(|door| (door.0, door.1) == ("Sandbox", "render")));
    for (owner, name, depth) in doors {
        for Source { path, code, .. } in sources.iter().filter(|it| depths[&it.folder] > depth) {
            let mut callers = vec![format!("{owner}::"), format!("{}.", owner.to_lowercase())];
            if code.contains(&format!("impl {owner} {{")) {
                callers.extend(["self.".into(), "Self::".into()]);
            }
            let calls = callers.iter().any(|caller| code.contains(&format!("{caller}{name}(")));
            assert!(!calls, "{} calls {owner}::{name}, which is above it", path.display());
        }
    }
}
