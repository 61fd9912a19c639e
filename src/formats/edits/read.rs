//! Reading an edits file.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{DVec3, IVec3};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::materials::TEMPERATURES;
use zandbak_compute::{Cells, Edit, HeatEdit, Heating, Materials};

use crate::beest::{BeestSpec, Linkage};
use crate::formats::model::Piece;
use crate::formats::scene::model::ModelTable;
use crate::formats::scene::reader::{Only, Reader};
use crate::formats::scene::shapes::table_with_shape;
use crate::formats::scene::source::SourceTable;
use crate::formats::scene::transform::Transform;
use crate::text::{Name, TomlText, check_range};
use crate::{Action, Blast, Edits, OpenOptions, Sky, Wind, World};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    edit: Vec<Spanned<Entry>>,
}

table_with_shape! {
    struct Entry {
        tick: u64,
        material: Option<Name>,
        sweep: Option<IVec3>,
        density: Option<Spanned<f64>>,
        over: Option<Name>,
        except: Option<Name>,
        only: Option<Only>,
        temperature: Option<f64>,
        heat: Option<f64>,
        stamp: Option<ModelTable>,
        blast: Option<BlastTable>,
        source: Option<Spanned<SourceTable>>,
        drain: Option<Spanned<SourceTable>>,
        remove_source: Option<usize>,
        wind: Option<Spanned<Wind>>,
        sky: Option<Spanned<Sky>>,
        beest: Option<Spanned<BeestSpec>>,
        remove_beest: Option<usize>,
        push_beest: Option<Push>,
        lift_beest: Option<Lift>,
        right_beest: Option<usize>,
    }
}

impl Entry {
    /// What is wrong, if it has keys that its action would pass over.
    fn stray_keys(&self) -> Option<&'static str> {
        let limits_cells = self.over.is_some() || self.except.is_some() || self.only.is_some();
        if self.material.is_some() {
            None
        } else if self.temperature.is_some() || self.heat.is_some() {
            (limits_cells || self.density.is_some())
                .then_some("`temperature` and `heat` take only a shape and `sweep`")
        } else if self.has_shape() || self.sweep.is_some() || self.density.is_some() {
            Some("a shape, `sweep` and `density` go only with an edit's own `material`")
        } else if limits_cells && self.stamp.is_none() {
            Some("`over`, `except` and `only` go only with an edit's own `material` or `stamp`")
        } else {
            None
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlastTable {
    at: IVec3,
    radius: Spanned<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Push {
    index: usize,
    by: DVec3,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lift {
    index: usize,
    to: DVec3,
}

impl Edits {
    /// Reads a file, whose names are those of `materials`. A model or a mesh that it stamps in its own
    /// colours takes the nearest that they have.
    pub fn read(path: &Path, materials: &Materials) -> Result<Self> {
        Loaded::read(path, &OpenOptions::default())?.into_edits(materials)
    }

    /// The same for a world that is yet to run, which is first given those colours.
    pub fn read_for(path: &Path, world: &mut World, options: &OpenOptions) -> Result<Self> {
        let loaded = Loaded::read(path, options)?;
        ModelTable::lend_colors(loaded.stamps.iter().map(|(table, piece)| (table, piece)), world)?;
        loaded.into_edits(&world.materials)
    }
}

/// A file, and the files of its stamps.
struct Loaded {
    toml: TomlText,
    file: File,
    /// Each once, wherever it goes, since one stamp is often used many times.
    stamps: Vec<(ModelTable, Piece)>,
}

fn unplaced(stamp: &ModelTable) -> ModelTable {
    let mut stamp = stamp.clone();
    stamp.at = IVec3::ZERO;
    stamp
}

impl Loaded {
    fn read(path: &Path, options: &OpenOptions) -> Result<Self> {
        let toml = TomlText::read(path)?;
        let (file, mut stamps) = (toml.parse::<File>()?, Vec::new());
        for table in
            file.edit.iter().filter_map(|entry| entry.get_ref().stamp.as_ref()).map(unplaced)
        {
            if stamps.iter().all(|(known, _)| *known != table) {
                let piece = table.load("a stamp", &toml, (None, &Transform::IDENTITY), options)?;
                stamps.push((table, piece));
            }
        }
        Ok(Self { toml, file, stamps })
    }

    fn into_edits(self, materials: &Materials) -> Result<Edits> {
        let mut parser =
            Parser { reader: Reader { toml: &self.toml, materials }, stamps: Vec::new() };
        for (table, piece) in self.stamps {
            let cells = table.cells(&piece, IVec3::ZERO, parser.reader)?;
            parser.stamps.push((table, cells.into()));
        }
        let mut entries = Vec::new();
        for entry in self.file.edit {
            entries.push(((entry.get_ref().tick, parser.action(&entry)?), entry.span()));
        }
        Ok(Edits::written_in(self.toml, entries))
    }
}

struct Parser<'a> {
    reader: Reader<'a>,
    stamps: Vec<(ModelTable, Arc<Cells>)>,
}

impl Parser<'_> {
    fn action(&self, table: &Spanned<Entry>) -> Result<Action> {
        let (reader, entry, as_written) = (self.reader, table.get_ref(), &Transform::IDENTITY);
        let over = reader.over(&entry.over, &entry.except, entry.only)?;
        let paint = |material| {
            let edit = reader.toml.blame(table, entry.solid())?.edit(reader.id(material)?);
            let sweep = edit.sweep.saturating_add(entry.sweep.unwrap_or_default());
            let density = reader.density(&entry.density)?;
            Ok(Action::Paint(Edit { sweep, density, over, ..edit }))
        };
        let heat = |key, degrees, range, heating: fn(f64) -> Heating| {
            reader.toml.blame(table, check_range(key, degrees, range))?;
            let Edit { shape, sweep, .. } = reader.toml.blame(table, entry.solid())?.edit(0);
            let sweep = sweep.saturating_add(entry.sweep.unwrap_or_default());
            Ok(Action::Heat(HeatEdit { shape, sweep, heating: heating(degrees) }))
        };
        let actions = [
            entry.material.as_ref().map(paint),
            entry.temperature.map(|to| heat("temperature", to, TEMPERATURES, Heating::To)),
            entry.heat.map(|by| heat("heat", by, -4e3..=4e3, Heating::By)),
            (entry.stamp.as_ref())
                .map(|table| Ok(Action::Stamp { cells: self.stamp(table)?, at: table.at, over })),
            entry.blast.as_ref().map(|table| self.blast(table)),
            entry
                .source
                .as_ref()
                .map(|table| reader.source(table, as_written).map(Action::AddSource)),
            entry
                .drain
                .as_ref()
                .map(|table| reader.drain(table, as_written).map(Action::AddSource)),
            entry.remove_source.map(Action::RemoveSource).map(Ok),
            entry.wind.as_ref().map(|wind| reader.wind(wind).map(Action::Wind)),
            entry.sky.as_ref().map(|sky| reader.sky(sky).map(Action::Sky)),
            entry.beest.as_ref().map(|spec| self.beest(spec)),
            entry.remove_beest.map(Action::RemoveBeest).map(Ok),
            entry.push_beest.as_ref().map(|push| Ok(Action::PushBeest(push.index, push.by))),
            entry.lift_beest.as_ref().map(|lift| Ok(Action::LiftBeest(lift.index, lift.to))),
            entry.right_beest.map(Action::RightBeest).map(Ok),
        ];
        let mut actions = actions.into_iter().flatten();
        let fault = match (actions.next(), actions.next()) {
            (Some(action), None) => match entry.stray_keys() {
                Some(fault) => fault,
                None => return action,
            },
            (Some(_), Some(_)) => "this edit does two things; split it",
            (None, _) => "this edit does nothing: is `material` missing?",
        };
        Err(reader.toml.error(table, fault))
    }

    fn stamp(&self, table: &ModelTable) -> Result<Arc<Cells>> {
        let table = unplaced(table);
        let found = self.stamps.iter().find(|(known, _)| *known == table);
        Ok(found.context("this stamp was not read")?.1.clone())
    }

    fn blast(&self, BlastTable { at, radius }: &BlastTable) -> Result<Action> {
        let blast = Blast { at: *at, radius: *radius.get_ref() };
        self.reader.toml.blame(radius, check_range("radius", blast.radius, Blast::RADII))?;
        Ok(Action::Blast(blast))
    }

    /// Checks it now, and not when its tick comes.
    fn beest(&self, table: &Spanned<BeestSpec>) -> Result<Action> {
        self.reader.linkage(table)?;
        let mut spec = table.get_ref().clone();
        if !Linkage::is_built_in(&spec.linkage) {
            spec.linkage = self.reader.toml.path_to(&spec.linkage).to_string_lossy().into_owned();
        }
        Ok(Action::AddBeest(spec))
    }
}
