//! How two grids differ.

use std::fmt;

use anyhow::{Result, ensure};
use glam::UVec3;
use serde::Serialize;
use zandbak_compute::{Cells, Materials};

use crate::world::building::lines;

/// The most kinds of change that the text lists.
const MOST_SHOWN: usize = 10;

/// Cells, and how to read them.
#[derive(Clone, Copy)]
pub enum GridView<'a> {
    /// Public ids, and names for those that the table has.
    Ids(&'a Cells<u8>, &'a Materials),
    /// Codes of the table.
    Codes(&'a Cells, &'a Materials),
}

/// The cells whose material differs between two grids of one size.
#[derive(Clone, Debug, Serialize)]
pub struct GridDiff {
    /// How many there are.
    pub cells: u64,
    /// The low corner of their bounding box.
    pub min: UVec3,
    /// Its high corner, which is exclusive.
    pub max: UVec3,
    /// Which materials became which, the commonest first.
    pub changes: Vec<Change>,
}

/// Cells that are one material in the first grid and another in the second.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    /// The name in the first.
    pub from: String,
    /// The name in the second.
    pub to: String,
    /// How many cells.
    pub cells: u64,
}

impl GridDiff {
    /// The difference, if there is one. Grids of different sizes are an error.
    pub fn of(a: GridView, b: GridView) -> Result<Option<Self>> {
        let size = a.size();
        ensure!(size == b.size(), "the sizes differ: {size} and {}", b.size());
        let (line_a, line_b) = (a.reader(), b.reader());
        let (mut ids_a, mut ids_b) = (vec![0; size.x as usize], vec![0; size.x as usize]);
        let mut counts = vec![0_u64; 256 * 256];
        let (mut min, mut max) = (size, UVec3::ZERO);
        for (y, z) in lines(size) {
            line_a(y, z, &mut ids_a);
            line_b(y, z, &mut ids_b);
            if ids_a == ids_b {
                continue;
            }
            for (x, (&from, &to)) in (0..).zip(ids_a.iter().zip(&ids_b)) {
                if from != to {
                    counts[usize::from(u16::from_be_bytes([from, to]))] += 1;
                    let cell = UVec3::new(x, y, z);
                    (min, max) = (min.min(cell), max.max(cell + 1));
                }
            }
        }
        let changes =
            (0..=u16::MAX).zip(counts).filter(|&(_, cells)| cells > 0).map(|(pair, cells)| {
                let [from, to] = pair.to_be_bytes();
                Change { from: a.name(from), to: b.name(to), cells }
            });
        let mut changes: Vec<Change> = changes.collect();
        changes.sort_by_key(|change| std::cmp::Reverse(change.cells));
        let cells = changes.iter().map(|change| change.cells).sum();
        Ok((cells > 0).then_some(Self { cells, min, max, changes }))
    }
}

impl GridView<'_> {
    pub(super) fn size(self) -> UVec3 {
        match self {
            Self::Ids(ids, _) => ids.size(),
            Self::Codes(codes, _) => codes.size(),
        }
    }

    /// What writes out the ids of the line at a `y` and `z`.
    pub(super) fn reader(self) -> impl Fn(u32, u32, &mut [u8]) {
        let (Self::Ids(_, materials) | Self::Codes(_, materials)) = self;
        let id_of = materials.ids();
        move |y, z, line| match self {
            Self::Ids(ids, _) => line.copy_from_slice(ids.line(y, z)),
            Self::Codes(codes, _) => {
                for (id, &code) in line.iter_mut().zip(codes.line(y, z)) {
                    *id = id_of[usize::from(code)];
                }
            }
        }
    }

    fn name(self, id: u8) -> String {
        let (Self::Ids(_, materials) | Self::Codes(_, materials)) = self;
        materials.get(id).map_or_else(|| format!("id {id}"), |material| material.name.clone())
    }
}

impl fmt::Display for GridDiff {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { cells, min, max, changes } = self;
        match cells {
            1 => write!(formatter, "1 cell differs, at {min}")?,
            _ => write!(formatter, "{cells} cells differ, from {min} up to {max}")?,
        }
        for Change { from, to, cells } in changes.iter().take(MOST_SHOWN) {
            write!(formatter, "\n  {from} -> {to}: {cells}")?;
        }
        if changes.len() > MOST_SHOWN {
            write!(formatter, "\n  and {} other changes", changes.len() - MOST_SHOWN)?;
        }
        Ok(())
    }
}
