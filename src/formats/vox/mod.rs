//! MagicaVoxel scenes. The file's `(x, y, z)` is our `(x, z, -y)`.

mod assemble;
mod chunks;
mod export;
mod graph;
mod palette;
mod teardown;
mod transform;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use glam::{IVec3, UVec3};
use zandbak_compute::materials::{Color, MaterialState};
use zandbak_compute::random::first_shade;
use zandbak_compute::{Cells, Code, Materials, Phase};

use super::{Format, OpenOptions, read_limited, reading};
use crate::World;
use crate::world::building::lines;
use graph::Scene;
use palette::Rgb;

/// Room for the most voxels, at four bytes each, and for the scene graph.
const MAX_FILE_BYTES: u64 = (1 << 30) + (16 << 20);
/// The most voxels in a scene, counting each instance of a model.
const MAX_VOXELS: usize = 1 << 28;
/// The solid whose levels hold the colours of models.
const PAINT: &str = "paint";
/// The root attribute in which an export keeps its world's size, and so its empty margins.
const WORLD_SIZE: &str = "_zandbak_size";

pub(crate) const FORMAT: Format = Format {
    name: "a MagicaVoxel model",
    extensions: &["vox"],
    magic: &[b"VOX "],
    read: Some(read_world),
    write: Some(export::write),
};

/// What a `.vox` file's first frame shows, cut to its bounding box.
pub struct Model {
    /// For each cell its palette entry, from 1 to 255, or 0 where it is empty.
    entries: Cells<u8>,
    palette: [Rgb; 256],
    /// The entry that MagicaVoxel shows in each slot of its palette, from slot 1.
    slots: Vec<u8>,
    /// The size of the world that it was exported from, and its low corner there.
    home: Option<(UVec3, UVec3)>,
}

impl Model {
    /// Reads a file. One that the options' GPU could not hold is refused.
    pub fn read(path: &Path, options: &OpenOptions) -> Result<Self> {
        reading(path, || {
            Self::assemble(&Scene::parse(read_limited(path, MAX_FILE_BYTES)?)?, options)
        })
    }

    /// The size of its bounding box, which is zero if it has no voxels.
    pub fn size(&self) -> UVec3 {
        self.entries.size()
    }

    /// The colour of a palette entry.
    pub fn color(&self, entry: u8) -> Rgb {
        self.palette[usize::from(entry)]
    }

    /// The entry that has this number in MagicaVoxel, where a palette can be rearranged.
    pub fn entry_numbered(&self, slot: u8) -> u8 {
        self.slots.get(usize::from(slot.wrapping_sub(1))).copied().unwrap_or(slot)
    }

    /// Gives the world's `paint` the colours of `models`, with more levels if it needs them, or
    /// as near as the most levels allow. Levels that its cells already use keep theirs. Codes may change.
    pub fn lend_colors(models: &[&Self], world: &mut World) -> Result<()> {
        let mut counts = BTreeMap::new();
        for model in models {
            let mut by_entry = [0; 256];
            model.entries.codes().iter().for_each(|&entry| by_entry[usize::from(entry)] += 1);
            for (&color, count) in model.palette.iter().zip(by_entry).skip(1) {
                *counts.entry(color).or_default() += count;
            }
        }
        let paint = paint(&world.materials)?;
        let highest = world.cells.codes().iter().filter(|code| paint.codes.contains(code)).max();
        let in_use = paint.codes.start..highest.map_or(paint.codes.start, |code| code + 1);
        let mut colors: Vec<Rgb> = in_use.map(|code| world.materials.color(code)).collect();
        // A cell's variant is a byte, which the other states of a user's `paint` share.
        let others =
            world.materials.codes_where(|form| form.id == paint.id && form.state.is_some());
        let most = u8::MAX as usize - others.count() as usize;
        let can_grow = paint.traits.levels.is_some() && paint.traits.phase == Phase::Solid;
        palette::extend(&mut colors, &counts, if can_grow { most } else { paint.codes.len() });
        let Some(&last) = colors.last() else { return Ok(()) };
        colors.resize(paint.codes.len().max(colors.len()), last);

        let mut set = world.materials.set().clone();
        for material in set.materials.iter_mut().filter(|material| material.id == paint.id) {
            material.base.colors = colors.iter().copied().map(Color).collect();
            material.base.levels = material.base.levels.and(Some(colors.len() as u8));
        }
        world.set_materials(Materials::new(set)?)
    }

    /// Its cells, for a low corner `at`. An entry becomes the form that `choose` gives, or else the
    /// nearest colour of `paint`.
    pub fn into_cells<'a>(
        self,
        materials: &'a Materials,
        at: IVec3,
        choose: impl Fn(u8) -> Option<&'a MaterialState>,
    ) -> Result<Cells> {
        let paint = paint(materials)?;
        let colors: Vec<Rgb> = paint.codes.clone().map(|code| materials.color(code)).collect();
        let by_entry: [[Code; 4]; 256] = std::array::from_fn(|entry| {
            let color = self.palette[entry];
            match choose(entry as u8) {
                _ if entry == 0 => [materials.empty(); 4],
                Some(form) => [0, 1, 2, 3].map(|shade| form.new_cell(shade)),
                None => [paint.codes.start + palette::nearest(&colors, color) as Code; 4],
            }
        });
        let size = self.size();
        let mut cells = Cells::filled(size, 0);
        for (y, z) in lines(size) {
            for ((x, cell), &entry) in (0..).zip(cells.line_mut(y, z)).zip(self.entries.line(y, z))
            {
                let shade = first_shade(UVec3::new(x, y, z).wrapping_add_signed(at));
                *cell = by_entry[usize::from(entry)][usize::from(shade)];
            }
        }
        Ok(cells)
    }
}

fn read_world(path: &Path, options: &OpenOptions) -> Result<World> {
    let model = Model::read(path, options)?;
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
    let mut world = options.empty_world(size)?;
    Model::lend_colors(&[&model], &mut world)?;
    let cells = model.into_cells(&world.materials, at.as_ivec3(), |_| None)?;
    world.stamp(&cells, at.as_ivec3());
    Ok(world)
}

fn paint(materials: &Materials) -> Result<&MaterialState> {
    let form = materials.find(PAINT).ok().and_then(|paint| materials.base(paint.id));
    form.context("a model needs the material `paint`")
}
