//! Dumps: a sandbox's buffers as a folder of files that other tools read.

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};

use super::{atomic, npy, reading, toml_text};
use crate::Sandbox;

/// One file of a dump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The grid.
    Cells,
    /// The live quads.
    Faces,
    /// The indirect draw arguments.
    Draws,
    /// The frame.
    Color,
    /// Its depth.
    Depth,
    /// The [`crate::Stats`].
    Stats,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 6] =
        [Self::Cells, Self::Faces, Self::Draws, Self::Color, Self::Depth, Self::Stats];

    /// Its name in the folder.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Cells => "cells.npy",
            Self::Faces => "faces.npy",
            Self::Draws => "draws.npy",
            Self::Color => "color.png",
            Self::Depth => "depth.npy",
            Self::Stats => "stats.json",
        }
    }

    /// Where it is in a dump.
    pub fn path_in(self, folder: &Path) -> PathBuf {
        folder.join(self.file_name())
    }

    fn name(self) -> &'static str {
        self.file_name().split('.').next().unwrap_or_default()
    }
}

impl FromStr for Part {
    type Err = String;

    /// Takes `cells` or `cells.npy`, in any letter case.
    fn from_str(text: &str) -> Result<Self, String> {
        let wanted = text.trim().to_lowercase();
        let is_wanted = |part: &Self| [part.name(), part.file_name()].contains(&wanted.as_str());
        Self::ALL.into_iter().find(is_wanted).ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            format!("{} (of {})", toml_text::unknown_name("file", text, names), names.join(", "))
        })
    }
}

/// What to dump.
#[derive(Clone, Debug)]
pub struct Dump {
    /// The files to write. Faces are built, and a frame is drawn, only if one of them needs it.
    pub parts: Vec<Part>,
    /// Adds a folder `raw`, with each GPU buffer as it is and its layout in WGSL.
    pub raw: bool,
}

impl Default for Dump {
    fn default() -> Self {
        Self { parts: Part::ALL.into(), raw: false }
    }
}

impl Dump {
    /// Writes the sandbox as it is now, making the folder if need be.
    pub fn write(&self, sandbox: &mut Sandbox, folder: &Path) -> Result<()> {
        create_folder(folder)?;
        let world = sandbox.world()?;
        for &part in &self.parts {
            let path = part.path_in(folder);
            match part {
                Part::Cells => atomic::write(&path, |out| npy::write(&world, out))?,
                Part::Stats => {
                    let json = serde_json::to_string_pretty(&sandbox.stats_of(&world)?)?;
                    atomic::write_bytes(&path, json + "\n")?;
                }
                _ => {}
            }
        }
        if self.raw {
            write_raw(sandbox, &folder.join("raw"))?;
        }
        Ok(())
    }
}

fn write_raw(sandbox: &Sandbox, folder: &Path) -> Result<()> {
    create_folder(folder)?;
    let mut names = Vec::new();
    for buffer in sandbox.gpu().buffers() {
        let label = buffer.label().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let name = match names.iter().filter(|other| **other == label).count() {
            0 => label.clone(),
            earlier => format!("{label}_{}", earlier + 1),
        };
        names.push(label);
        let path = folder.join(name);
        atomic::write_bytes(&path.with_extension("bin"), sandbox.gpu().read::<u8>(&buffer)?)?;
        atomic::write_bytes(&path.with_extension("wgsl"), format!("{}\n", buffer.layout()))?;
    }
    Ok(())
}

/// The folder of a series that holds the dump of this tick.
pub fn folder_of_tick(series: &Path, tick: u64) -> PathBuf {
    series.join(format!("{tick:06}"))
}

/// The ticks of the series in `folder`, each with its own folder's name.
pub(crate) fn series(folder: &Path) -> Result<Vec<(u64, String)>> {
    let entries = reading(folder, || Ok(fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?))?;
    let folders = entries.into_iter().filter(|entry| entry.path().is_dir());
    let names = folders.filter_map(|entry| entry.file_name().into_string().ok());
    let ticks = names.filter_map(|name| Some((name.parse().ok()?, name)));
    Ok(ticks.filter(|(tick, name)| *name == format!("{tick:06}")).collect())
}

/// Makes a dump's folder, and fails now if files cannot be written in it.
pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    atomic::check_writable(&Part::Stats.path_in(folder))
}

/// Removes the other parts from a dump.
pub(crate) fn remove_all_but(kept: &[Part], folder: &Path) -> Result<()> {
    let paths =
        Part::ALL.iter().filter(|part| !kept.contains(part)).map(|part| part.path_in(folder));
    paths.filter(|path| path.exists()).try_for_each(|path| {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    })
}
