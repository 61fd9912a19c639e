//! Writing an edits file that reads back exactly.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::IVec3;
use serde::{Deserialize, Serialize};
use zandbak_compute::{Cells, Heating, Materials, Over};

use crate::beest::Linkage;
use crate::formats::atomic;
use crate::{Action, Blast, Edits, Flow, Source, World};

impl Edits {
    /// Writes a file, and beside it a save for each stamp and a copy of each linkage that is not built in.
    pub fn write(&self, path: &Path, materials: &Materials) -> Result<()> {
        let mut writer = Writer { path, materials, stamps: Vec::new(), linkages: Vec::new() };
        let mut text = String::from("# Replay with `zandbak run WORLD --edits FILE --ticks N`.\n");
        for (tick, action) in self.all() {
            writeln!(text, "\n[[edit]]\ntick = {tick}")?;
            for (key, value) in writer.keys_of(action)?.0 {
                writeln!(text, "{key} = {value}")?;
            }
        }
        atomic::write_bytes(path, text)
    }
}

struct Writer<'a> {
    path: &'a Path,
    materials: &'a Materials,
    stamps: Vec<Arc<Cells>>,
    linkages: Vec<String>,
}

impl Writer<'_> {
    fn keys_of(&mut self, action: &Action) -> Result<Keys> {
        let keys = Keys::default();
        match action {
            Action::Paint(edit) => keys
                .with("material", self.name(edit.material)?)?
                .with_all(edit.shape)?
                .with_some("sweep", Some(edit.sweep).filter(|&sweep| sweep != IVec3::ZERO))?
                .with_some("density", Some(edit.density).filter(|&density| density < 1.0))?
                .with_all(self.over(edit.over)?),
            Action::Stamp { cells, at, over } => {
                let stamp = Keys::default().with("file", self.stamp(cells)?)?.with("at", at)?;
                keys.with("stamp", stamp)?.with_all(self.over(*over)?)
            }
            Action::Blast(Blast { at, radius }) => {
                keys.with("blast", Keys::default().with("at", at)?.with("radius", radius)?)
            }
            Action::Heat(edit) => match edit.heating {
                Heating::To(celsius) => keys.with("temperature", celsius)?,
                Heating::By(degrees) => keys.with("heat", degrees)?,
            }
            .with_all(edit.shape)?
            .with_some("sweep", Some(edit.sweep).filter(|&sweep| sweep != IVec3::ZERO)),
            Action::AddSource(source) => self.source(source),
            Action::RemoveSource(index) => keys.with("remove_source", index),
            Action::Wind(wind) => keys.with("wind", wind),
            Action::Sky(sky) => keys.with("sky", sky),
            Action::AddBeest(spec) => {
                let mut spec = spec.clone();
                if !Linkage::is_built_in(&spec.linkage) {
                    spec.linkage = self.linkage(&spec.linkage)?;
                }
                keys.with("beest", spec)
            }
            Action::RemoveBeest(index) => keys.with("remove_beest", index),
            Action::PushBeest(index, by) => {
                keys.with("push_beest", Keys::default().with("index", index)?.with("by", by)?)
            }
            Action::LiftBeest(index, to) => {
                keys.with("lift_beest", Keys::default().with("index", index)?.with("to", to)?)
            }
            Action::RightBeest(index) => keys.with("right_beest", index),
        }
    }

    fn name(&self, id: u8) -> Result<&str> {
        Ok(&self.materials.get(id).with_context(|| format!("no material has id {id}"))?.name)
    }

    fn over(&self, over: Over) -> Result<Keys> {
        let keys = Keys::default();
        match over {
            Over::Anything => Ok(keys),
            Over::Only(id) => keys.with("over", self.name(id)?),
            Over::Except(id) => keys.with("except", self.name(id)?),
            Over::Gas | Over::Moving => keys.with("only", over),
        }
    }

    fn source(&self, source: &Source) -> Result<Keys> {
        let (kind, id) = match source.flow {
            Flow::Emit(id) => ("source", Some(id)),
            Flow::Drain(id) => ("drain", id),
        };
        let table = Keys::default()
            .with_some("material", id.map(|id| self.name(id)).transpose()?)?
            .with_all(source.shape)?
            .with_some("rate", source.rate)?
            .with_some("from", Some(source.from).filter(|&from| from > 0))?
            .with_some("until", source.until)?
            .with_some("spring", source.spring.then_some(true))?
            .with_some("velocity", source.velocity)?;
        Keys::default().with(kind, table)
    }

    /// Copies a linkage's file unless it has been copied already, and gives the copy's name.
    fn linkage(&mut self, file: &str) -> Result<String> {
        let known = self.linkages.iter().position(|other| other == file);
        let number = known.unwrap_or(self.linkages.len());
        let path = self.path.with_extension(format!("linkage{number}.toml"));
        if known.is_none() {
            let text = std::fs::read(file).with_context(|| format!("cannot read {file}"))?;
            atomic::write_bytes(&path, text)?;
            self.linkages.push(file.into());
        }
        Ok(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    /// Saves a stamp unless it has been saved already, and gives its file's name.
    fn stamp(&mut self, cells: &Arc<Cells>) -> Result<String> {
        let known = self.stamps.iter().position(|other| Arc::ptr_eq(other, cells));
        let number = known.unwrap_or(self.stamps.len());
        let path = self.path.with_extension(format!("stamp{number}.zbk"));
        if known.is_none() {
            let (copy, materials) = (Cells::clone(cells), self.materials.clone());
            World::of(copy, materials).save(&path)?;
            self.stamps.push(cells.clone());
        }
        Ok(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }
}

#[derive(Default, Serialize)]
#[serde(transparent)]
struct Keys(toml::Table);

impl Keys {
    fn with(mut self, key: &str, value: impl Serialize) -> Result<Self> {
        self.0.insert(key.into(), toml::Value::try_from(value)?);
        Ok(self)
    }

    fn with_some(self, key: &str, value: Option<impl Serialize>) -> Result<Self> {
        value.into_iter().try_fold(self, |keys, value| keys.with(key, value))
    }

    /// Adds the keys that `table` serializes as.
    fn with_all(mut self, table: impl Serialize) -> Result<Self> {
        self.0.extend(toml::Table::deserialize(toml::Value::try_from(table)?)?);
        Ok(self)
    }
}
