//! Reading an edits file.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, IVec3};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::{Cells, Edit, Materials};

use crate::beest::{BeestSpec, Linkage};
use crate::formats::{self, OpenOptions, npy, toml_text, zbk};
use crate::scene::reader::{Name, Only, Reader, SourceTable};
use crate::scene::shapes::{Frame, table_with_shape};
use crate::{Action, Edits, Sky, Wind, scene};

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
        stamp: Option<Stamp>,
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stamp {
    file: Name,
    at: IVec3,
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
    /// Reads a file, whose names are those of `materials`.
    pub fn read(path: &Path, materials: &Materials) -> Result<Self> {
        let (origin, text) = (path.display().to_string(), toml_text::read(path)?);
        let mut parser = Parser {
            reader: Reader { origin: &origin, text: &text, materials },
            folder: path.parent().unwrap_or(Path::new("")),
            stamps: BTreeMap::new(),
        };
        let entries = toml_text::parse::<File>(&origin, &text)?.edit;
        entries.iter().map(|entry| Ok((entry.get_ref().tick, parser.action(entry)?))).collect()
    }
}

struct Parser<'a> {
    reader: Reader<'a>,
    folder: &'a Path,
    /// By file name, since one stamp is often used many times.
    stamps: BTreeMap<String, Arc<Cells>>,
}

impl Parser<'_> {
    fn action(&mut self, table: &Spanned<Entry>) -> Result<Action> {
        let (reader, entry, frame) = (self.reader, table.get_ref(), Frame::scaled(DVec3::ONE));
        let over = reader.over(&entry.over, &entry.except, entry.only)?;
        let paint = |material| {
            let edit = reader.blame(table, entry.solid())?.edit(reader.id(material)?);
            let sweep = edit.sweep.saturating_add(entry.sweep.unwrap_or_default());
            let density = reader.within("density", &entry.density, 0.0..=1.0)?.unwrap_or(1.0);
            Ok(Action::Paint(Edit { sweep, density, over, ..edit }))
        };
        let actions = [
            entry.material.as_ref().map(paint),
            (entry.stamp.as_ref()).map(|Stamp { file, at }| {
                Ok(Action::Stamp { cells: self.stamp(file)?, at: *at, over })
            }),
            entry.source.as_ref().map(|table| reader.source(table, &frame).map(Action::AddSource)),
            entry.drain.as_ref().map(|table| reader.drain(table, &frame).map(Action::AddSource)),
            entry.remove_source.map(Action::RemoveSource).map(Ok),
            entry.wind.as_ref().map(|wind| reader.wind(wind).map(Action::Wind)),
            entry.sky.as_ref().map(|sky| reader.sky(sky).map(Action::Sky)),
            entry.beest.as_ref().map(|spec| reader.blame(spec, self.beest(spec.get_ref()))),
            entry.remove_beest.map(Action::RemoveBeest).map(Ok),
            entry.push_beest.as_ref().map(|push| Ok(Action::PushBeest(push.index, push.by))),
            entry.lift_beest.as_ref().map(|lift| Ok(Action::LiftBeest(lift.index, lift.to))),
            entry.right_beest.map(Action::RightBeest).map(Ok),
        ];
        let mut actions = actions.into_iter().flatten();
        match (actions.next(), actions.next()) {
            (Some(action), None) if entry.material.is_some() || entry.solid().is_err() => action,
            (Some(_), _) => Err(reader.error(table, "this edit does two things; split it")),
            (None, _) => Err(reader.error(table, "this edit does nothing: is `material` missing?")),
        }
    }

    fn stamp(&mut self, file: &Name) -> Result<Arc<Cells>> {
        if let Some(cells) = self.stamps.get(file.get_ref()) {
            return Ok(cells.clone());
        }
        let (path, materials) = (scene::beside(self.folder, file), self.reader.materials);
        let read = || {
            formats::Format::of_file(&path)?;
            if formats::extension(&path) == "npy" {
                return npy::read(&path, materials, &OpenOptions::default());
            }
            let mut world = zbk::Save::read(&path, &OpenOptions::default())?.world;
            world.set_materials(materials.clone())?;
            Ok(world.cells)
        };
        let cells = Arc::new(self.reader.blame(file, read())?);
        self.stamps.insert(file.get_ref().clone(), cells.clone());
        Ok(cells)
    }

    /// Checks it now, and not when its tick comes.
    fn beest(&self, spec: &BeestSpec) -> Result<Action> {
        spec.validate()?;
        Linkage::load(&spec.linkage, self.folder)?;
        let mut spec = spec.clone();
        if !Linkage::built_in_names().any(|name| name.eq_ignore_ascii_case(&spec.linkage)) {
            spec.linkage = self.folder.join(&spec.linkage).to_string_lossy().into_owned();
        }
        Ok(Action::AddBeest(spec))
    }
}
