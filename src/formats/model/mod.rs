//! Models: cells that have colours and no materials yet, from MagicaVoxel, a mesh or a mask.

pub(super) mod paint;
pub(super) mod palette;
mod piece;
mod swatch;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use glam::{IVec3, UVec3};
use zandbak_compute::materials::MaterialState;
use zandbak_compute::random::first_shade;
use zandbak_compute::{Cells, Code, Materials};

pub use piece::{PIECES, Piece};
pub(super) use swatch::{Light, Swatch};

use super::mesh::{self, Fit, MeshOptions};
use super::{Format, OpenOptions, npy, vox};
use crate::World;
use crate::world::building::lines;

/// A model, cut to its bounding box.
pub struct Model {
    /// For each cell its palette entry, from 1 to 255, or 0 where it is empty.
    pub(super) entries: Cells<u8>,
    /// From entry 1.
    pub(super) palette: Vec<Swatch>,
    /// The entry that MagicaVoxel shows in each slot of its palette, from slot 1.
    pub(super) slots: Vec<u8>,
    /// For a shell, 1 in each cell that it holds.
    pub(super) cavity: Option<Cells<u8>>,
    /// The size of the world that it was exported from, and its low corner there.
    pub(super) home: Option<(UVec3, UVec3)>,
}

impl Model {
    pub(super) fn new(entries: Cells<u8>, palette: Vec<Swatch>) -> Self {
        Self { entries, palette, slots: Vec::new(), cavity: None, home: None }
    }

    /// Reads a `.vox` file, a mask or a mesh. One that the options' GPU could not hold is refused.
    pub fn read(path: &Path, how: MeshOptions, options: &OpenOptions) -> Result<Self> {
        match Format::of_file(path)? {
            format if *format == vox::FORMAT => vox::read(path, options),
            format if *format == npy::FORMAT => {
                Ok(Self::new(npy::read_mask(path, options)?, vec![Swatch::GRAY]))
            }
            format => mesh::read(path, format, how, options),
        }
    }

    /// The size of its bounding box, which is zero if it has no voxels.
    pub fn size(&self) -> UVec3 {
        self.entries.size()
    }

    /// The entries that have this sRGB colour.
    pub fn entries_of(&self, color: [u8; 3]) -> Vec<u8> {
        let entries = (1..=u8::MAX).zip(&self.palette);
        entries.filter_map(|(entry, swatch)| (swatch.color == color).then_some(entry)).collect()
    }

    /// The entry that has this number in MagicaVoxel, where a palette can be rearranged.
    pub fn entry_numbered(&self, slot: u8) -> u8 {
        self.slots.get(usize::from(slot.wrapping_sub(1))).copied().unwrap_or(slot)
    }

    /// Gives the world's `paint` the colours, the glass and the glow of `models`. Codes may change.
    pub fn lend_colors(models: &[&Self], world: &mut World) -> Result<()> {
        let mut counts = BTreeMap::new();
        for model in models {
            let mut by_entry = [0; 256];
            for run in model.entries.codes().chunks(64) {
                // Most of a model is long stretches of one entry.
                if run[1..] == run[..run.len() - 1] {
                    by_entry[usize::from(run[0])] += run.len() as u64;
                } else {
                    run.iter().for_each(|&entry| by_entry[usize::from(entry)] += 1);
                }
            }
            for (&swatch, &count) in model.palette.iter().zip(&by_entry[1..]) {
                *counts.entry(swatch).or_default() += count;
            }
        }
        counts.retain(|_, count| *count > 0);
        if counts.is_empty() { Ok(()) } else { paint::lend(&counts, world) }
    }

    /// Its cells, for a low corner `at`. An entry becomes the form that `choose` gives, or else the
    /// nearest `paint`. A shell is filled with `inside`.
    pub fn cells<'a>(
        &self,
        materials: &'a Materials,
        at: IVec3,
        choose: impl Fn(u8) -> Option<&'a MaterialState>,
        inside: Option<&MaterialState>,
    ) -> Result<Cells> {
        let (codes, swatches) = paint::swatches(materials)?;
        let shades = |form: &MaterialState| [0, 1, 2, 3].map(|shade| form.new_cell(shade));
        let by_entry: [[Code; 4]; 256] = std::array::from_fn(|entry| match choose(entry as u8) {
            _ if entry == 0 => [materials.empty(); 4],
            Some(form) => shades(form),
            None => {
                let swatch = self.palette.get(entry - 1).copied().unwrap_or_default();
                [codes[palette::nearest(&swatches, swatch)]; 4]
            }
        });
        let mut cells = Cells::filled(self.size(), materials.empty());
        let mut fill = |entries: &Cells<u8>, by_entry: &[[Code; 4]]| {
            for (y, z) in lines(entries.size()) {
                for ((x, cell), &entry) in (0..).zip(cells.line_mut(y, z)).zip(entries.line(y, z)) {
                    let shade = || first_shade(UVec3::new(x, y, z).wrapping_add_signed(at));
                    match &by_entry[usize::from(entry)] {
                        _ if entry == 0 => {}
                        [first, .., last] if first == last => *cell = *first,
                        shades => *cell = shades[usize::from(shade())],
                    }
                }
            }
        };
        fill(&self.entries, &by_entry);
        if let Some((cavity, form)) = self.cavity.as_ref().zip(inside) {
            fill(cavity, &[shades(form); 2]);
        }
        Ok(cells)
    }
}

/// A model by itself, in a world that fits it, or in the middle of the floor of a given size.
pub(super) fn read_world(path: &Path, options: &OpenOptions) -> Result<World> {
    let fit = options.size.map(Fit::Within).unwrap_or_default();
    let model = Model::read(path, MeshOptions { fit, ..MeshOptions::default() }, options)?;
    let (size, at) = match (options.size, model.home) {
        (None, None) => (model.size().max(UVec3::ONE), UVec3::ZERO),
        (wanted, Some((home, at))) if wanted.is_none_or(|size| size == home) => (home, at),
        (wanted, _) => {
            let (size, needed) = (wanted.unwrap_or_default(), model.size());
            let room = size.checked_sub(needed).with_context(|| {
                format!("{} does not fit in a size of {size}: it needs {needed}", path.display())
            })?;
            (size, (room / 2).with_y(0))
        }
    };
    // The colours are lent before there are cells to recode.
    let mut world = options.empty_world(UVec3::ONE)?;
    Model::lend_colors(&[&model], &mut world)?;
    let cells = model.cells(&world.materials, at.as_ivec3(), |_| None, None)?;
    if cells.size() == size {
        return Ok(World { cells, ..world });
    }
    options.check_size(size)?;
    let mut world = World::empty(size, world.materials)?;
    world.stamp(&cells, at.as_ivec3());
    Ok(world)
}
