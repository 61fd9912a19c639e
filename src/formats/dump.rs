//! Dumps: a sandbox's buffers as a folder of files that other tools read.

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};

use super::{array, atomic, npy, picture, reading, toml_text};
use crate::{Frame, Sandbox, Stats, View, World};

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
    /// Every part, in the order of writing. The faces are last, since too many are refused.
    pub const ALL: [Self; 6] =
        [Self::Cells, Self::Color, Self::Depth, Self::Stats, Self::Draws, Self::Faces];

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
    /// How the frame is drawn.
    pub view: View,
}

impl Default for Dump {
    fn default() -> Self {
        Self { parts: Part::ALL.into(), raw: false, view: View::default() }
    }
}

impl Dump {
    /// Writes the sandbox as it is now, making the folder if need be.
    pub fn write(&self, sandbox: &mut Sandbox, folder: &Path) -> Result<()> {
        self.write_moment(&mut Moment::of(sandbox, &self.view), folder)
    }

    /// The same, for a caller that has other uses for the world or the frame.
    pub fn write_moment(&self, moment: &mut Moment, folder: &Path) -> Result<()> {
        create_folder(folder)?;
        self.parts.iter().try_for_each(|&part| moment.write(part, &part.path_in(folder)))?;
        if self.raw {
            write_raw(moment.sandbox, &folder.join("raw"))?;
        }
        Ok(())
    }
}

/// A sandbox between two ticks. It is read back, and drawn, at most once, and only if need be.
pub struct Moment<'a> {
    sandbox: &'a mut Sandbox,
    view: &'a View,
    world: Option<World>,
    frame: Option<Frame>,
}

impl<'a> Moment<'a> {
    /// The sandbox as it is now.
    pub fn of(sandbox: &'a mut Sandbox, view: &'a View) -> Self {
        Self { sandbox, view, world: None, frame: None }
    }

    /// The whole world.
    pub fn world(&mut self) -> Result<&World> {
        cached(&mut self.world, || self.sandbox.world())
    }

    /// Its summary, with the quads of the frame if that has been drawn.
    pub fn stats(&mut self) -> Result<Stats> {
        let world = cached(&mut self.world, || self.sandbox.world())?;
        let quads_drawn = self.frame.as_ref().map(|frame| frame.quads_drawn);
        Ok(Stats { quads_drawn, ..self.sandbox.stats_of(world)? })
    }

    /// Writes one part of a dump, atomically.
    pub fn write(&mut self, part: Part, path: &Path) -> Result<()> {
        match part {
            Part::Cells => atomic::write(path, |out| npy::write(self.world()?, out)),
            Part::Color => picture::write_png(path, &self.frame()?.color),
            Part::Depth => {
                let Frame { color, depth, .. } = self.frame()?;
                let shape = [color.height().into(), color.width().into()];
                atomic::write(path, |out| {
                    array::write_header::<f32>(out, &shape)?;
                    Ok(out.write_all(bytemuck::cast_slice(depth))?)
                })
            }
            Part::Stats => {
                atomic::write_bytes(path, serde_json::to_string_pretty(&self.stats()?)? + "\n")
            }
            Part::Draws => write_table(path, &self.sandbox.draws()?),
            Part::Faces => write_table(path, &self.sandbox.faces()?),
        }
    }

    fn frame(&mut self) -> Result<&Frame> {
        cached(&mut self.frame, || self.sandbox.render(self.view))
    }
}

fn cached<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    let value = slot.take().map_or_else(make, Ok)?;
    Ok(slot.insert(value))
}

/// As `int32`, in which NumPy can step to a neighbour without wrapping round.
fn write_table<T: Copy + Into<u32>, const N: usize>(path: &Path, rows: &[[T; N]]) -> Result<()> {
    atomic::write(path, |out| {
        array::write_header::<i32>(out, &[rows.len() as u64, N as u64])?;
        let mut rows = rows.iter().map(|row| row.map(|value| value.into() as i32));
        Ok(rows.try_for_each(|row| out.write_all(bytemuck::cast_slice(&row)))?)
    })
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
