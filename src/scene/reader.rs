//! Turning the names and numbers of a text into materials and sources, with errors by line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Error, Result};
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::materials::Form;
use zandbak_compute::{Materials, Over};

use super::shapes::{Frame, table_with_shape};
use crate::formats::toml_text;
use crate::{Flow, Sky, Source, Wind};

pub type Name = Spanned<String>;

table_with_shape! {
    /// A `[[source]]` or a `[[drain]]`.
    struct SourceTable {
        material: Option<Name>,
        rate: Option<Spanned<f64>>,
        #[serde(default)]
        from: u64,
        until: Option<Spanned<u64>>,
    }
}

/// The kinds of cell that `only` can name.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Only {
    Gas,
    Moving,
}

/// A TOML text, and the materials that its names refer to.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub origin: &'a str,
    pub text: &'a str,
    pub materials: &'a Materials,
}

impl<'a> Reader<'a> {
    pub fn error<T>(&self, about: &Spanned<T>, message: impl Display) -> Error {
        toml_text::error_at(self.origin, self.text, about.span(), format!("{message:#}"))
    }

    /// Places another's error at a value.
    pub fn blame<T, U>(&self, about: &Spanned<T>, result: Result<U, impl Display>) -> Result<U> {
        result.map_err(|error| self.error(about, error))
    }

    /// A number that must be within `range`, if it is given.
    pub fn within(
        &self,
        key: &str,
        number: &Option<Spanned<f64>>,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>> {
        match number {
            Some(number) if !range.contains(number.get_ref()) => {
                let (low, high) = range.into_inner();
                Err(self.error(number, format!("`{key}` must be from {low} to {high}")))
            }
            _ => Ok(number.as_ref().map(|number| *number.get_ref())),
        }
    }

    /// A material, or a state of one.
    pub fn form(&self, name: &Name) -> Result<&'a Form> {
        self.blame(name, form_named(self.materials, name.get_ref()))
    }

    /// A material's id.
    pub fn id(&self, name: &Name) -> Result<u8> {
        self.blame(name, self.materials.find(name.get_ref())).map(|material| material.id)
    }

    /// The keys that limit what a fill or an edit replaces.
    pub fn over(
        &self,
        over: &Option<Name>,
        except: &Option<Name>,
        only: Option<Only>,
    ) -> Result<Over> {
        Ok(match (over, except, only) {
            (None, None, None) => Over::Anything,
            (Some(name), None, None) => Over::Only(self.id(name)?),
            (None, Some(name), None) => Over::Except(self.id(name)?),
            (None, None, Some(Only::Gas)) => Over::Gas,
            (None, None, Some(Only::Moving)) => Over::Moving,
            (Some(name), ..) | (_, Some(name), _) => {
                return Err(self.error(name, "give only one of `over`, `except` and `only`"));
            }
        })
    }

    pub fn wind(&self, wind: &Spanned<Wind>) -> Result<Wind> {
        self.blame(wind, wind.get_ref().validate()).map(|()| *wind.get_ref())
    }

    pub fn sky(&self, table: &Spanned<Sky>) -> Result<Sky> {
        let sky = *table.get_ref();
        if !(0.0..=24.0).contains(&sky.hour) || sky.day_secs < 0.0 {
            return Err(self.error(table, "`hour` must be 0 to 24, and `day_secs` 0 or more"));
        }
        Ok(sky)
    }

    pub fn source(&self, table: &Spanned<SourceTable>, frame: &Frame) -> Result<Source> {
        let name = table.get_ref().material.as_ref().ok_or("the key `material` is missing");
        self.flow(table, Flow::Emit(self.id(self.blame(table, name)?)?), frame)
    }

    pub fn drain(&self, table: &Spanned<SourceTable>, frame: &Frame) -> Result<Source> {
        let id = table.get_ref().material.as_ref().map(|name| self.id(name)).transpose()?;
        self.flow(table, Flow::Drain(id), frame)
    }

    fn flow(&self, table: &Spanned<SourceTable>, flow: Flow, frame: &Frame) -> Result<Source> {
        let SourceTable { line, rate, from, until, .. } = table.get_ref();
        if line.is_some() {
            return Err(self.error(table, "a source or a drain cannot be a `line`"));
        }
        if let Some(until) = until.as_ref().filter(|until| until.get_ref() < from) {
            return Err(self.error(until, "`until` is before `from`"));
        }
        let rate = self.within("rate", rate, 0.0..=1e9)?;
        Ok(Source {
            flow,
            shape: frame.solid(self.blame(table, table.get_ref().solid())?).shape,
            rate: rate.map(|rate| rate * frame.scale.x * frame.scale.z),
            from: *from,
            until: until.as_ref().map(|until| *until.get_ref()),
        })
    }
}

/// The form that `sand` or `grass.root` names, in any letter case.
pub fn form_named<'a>(materials: &'a Materials, name: &str) -> Result<&'a Form, String> {
    let (material, state) = name.split_once('.').map_or((name, None), |(a, b)| (a, Some(b)));
    let material = materials.find(material)?;
    let state = state.map(|state| state.trim().to_lowercase());
    let form = materials.forms().iter().find(|form| form.id == material.id && form.state == state);
    form.ok_or_else(|| {
        let known = material.states.keys().map(String::as_str);
        toml_text::unknown_name("state", &state.unwrap_or_default(), known)
    })
}
