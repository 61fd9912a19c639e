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
pub struct GridView<'a> {
    /// A byte for each cell.
    pub cells: &'a Cells,
    /// The public id of each byte.
    pub ids: [u8; 256],
    /// Names for those ids that it has.
    pub materials: &'a Materials,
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
        let size = a.cells.size();
        ensure!(size == b.cells.size(), "the sizes differ: {size} and {}", b.cells.size());
        let bytes_agree = a.ids == b.ids;
        let mut counts = vec![0_u64; 256 * 256];
        let (mut min, mut max) = (size, UVec3::ZERO);
        for (y, z) in lines(size) {
            let (line_a, line_b) = (a.cells.line(y, z), b.cells.line(y, z));
            if bytes_agree && line_a == line_b {
                continue;
            }
            for (x, (&from, &to)) in (0..).zip(line_a.iter().zip(line_b)) {
                let (from, to) = (a.ids[usize::from(from)], b.ids[usize::from(to)]);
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
    fn name(&self, id: u8) -> String {
        self.materials.get(id).map_or_else(|| format!("id {id}"), |material| material.name.clone())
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
