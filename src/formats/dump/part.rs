//! The files of a dump, and their names.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::Pinned;
use crate::formats::array::has_own_header;
use crate::formats::picture::is_own_png;
use crate::text::unknown_choice;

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

    /// The parts that a folder holds.
    pub(crate) fn found_in(folder: &Path) -> Vec<Self> {
        Self::ALL.into_iter().filter(|part| part.path_in(folder).exists()).collect()
    }

    /// Those of them that Zandbak wrote.
    pub(super) fn written_in(folder: &Path) -> Vec<Self> {
        Self::ALL.into_iter().filter(|part| Self::is_written_at(&part.path_in(folder))).collect()
    }

    /// Whether a file has the name of a part, and starts as Zandbak starts that part.
    pub(crate) fn is_written_at(path: &Path) -> bool {
        let named = Self::ALL.into_iter().find(|part| path.ends_with(part.file_name()));
        named.filter(|_| path.is_file()).is_some_and(|part| match part {
            Self::Cells => has_own_header::<u8>(path).unwrap_or(false),
            Self::Faces | Self::Draws => has_own_header::<i32>(path).unwrap_or(false),
            Self::Depth => has_own_header::<f32>(path).unwrap_or(false),
            Self::Color => is_own_png(path),
            Self::Stats => Pinned::read(path).is_ok(),
        })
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
        let found = Self::ALL.into_iter().find(is_wanted);
        found.ok_or_else(|| unknown_choice("file", text, &Self::ALL.map(Self::name)))
    }
}
