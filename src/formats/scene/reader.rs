//! The values that scenes and edits share, checked and turned into a world's own.

use std::ops::RangeInclusive;

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::materials::MaterialState;
use zandbak_compute::materials::TEMPERATURES;
use zandbak_compute::{Materials, Over};

use crate::beest::{BeestSpec, Linkage};
use crate::text::check_range;
use crate::text::{Name, TomlText, typed_path, unknown_name};
use crate::{Sky, TICKS_PER_SEC, Wind};

/// The kinds of cell that `only` can name.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Only {
    Gas,
    Moving,
}

/// A text, and the materials that its names refer to.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub toml: &'a TomlText,
    pub materials: &'a Materials,
}

impl<'a> Reader<'a> {
    /// A number that must be within `range`, if it is given.
    pub fn within(
        &self,
        key: &str,
        number: &Option<Spanned<f64>>,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>> {
        within(self.toml, key, number, range)
    }

    /// A material, or a state of one.
    pub fn form(&self, name: &Name) -> Result<&'a MaterialState> {
        self.toml.blame(name, form_named(self.materials, name.get_ref()))
    }

    /// A material's id, where a state will not do.
    pub fn id(&self, name: &Name) -> Result<u8> {
        match self.form(name)? {
            MaterialState { id, state: None, .. } => Ok(*id),
            _ => Err(self.toml.error(name, format!("`{name}` is a state; name a material here"))),
        }
    }

    /// The same, if a material is named.
    pub fn optional_id(&self, name: &Option<Name>) -> Result<Option<u8>> {
        name.as_ref().map(|name| self.id(name)).transpose()
    }

    /// The share of its cells that a fill or an edit paints.
    pub fn density(&self, density: &Option<Spanned<f64>>) -> Result<f64> {
        Ok(self.within("density", density, 0.0..=1.0)?.unwrap_or(1.0))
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
                return Err(self.toml.error(name, "give only one of `over`, `except` and `only`"));
            }
        })
    }

    pub fn wind(&self, table: &Spanned<Wind>) -> Result<Wind> {
        self.toml.blame(table, table.get_ref().validate())?;
        Ok(*table.get_ref())
    }

    pub fn sky(&self, table: &Spanned<Sky>) -> Result<Sky> {
        let sky = *table.get_ref();
        self.toml.blame(table, check_range("hour", sky.hour, 0.0..=24.0))?;
        if sky.day_secs != 0.0 && sky.day_secs * f64::from(TICKS_PER_SEC) < 1.0 {
            let message = format!("`day_secs` must be 0, or at least a tick, not {}", sky.day_secs);
            return Err(self.toml.error(table, message));
        }
        self.toml.blame(table, check_range("temperature", sky.temperature, TEMPERATURES))?;
        self.toml.blame(table, check_range("swing", sky.swing, -1e3..=1e3))?;
        self.toml.blame(table, check_range("year_secs", sky.year_secs, 1.0..=1e9))?;
        Ok(sky)
    }

    /// Checks a beest's table, and reads the linkage that it names.
    pub fn linkage(&self, table: &Spanned<BeestSpec>) -> Result<Linkage> {
        let spec = table.get_ref();
        self.toml.blame(table, spec.validate())?;
        self.toml.blame(table, Linkage::load(typed_path(&spec.linkage), self.toml.folder()))
    }
}

/// The form that `sand` or `grass.root` names, in any letter case.
pub fn form_named<'a>(materials: &'a Materials, name: &str) -> Result<&'a MaterialState> {
    let (material, state) = name.split_once('.').map_or((name, None), |(a, b)| (a, Some(b)));
    let material = materials.find(material).map_err(anyhow::Error::msg)?;
    let state = state.map(|state| state.trim().to_lowercase());
    let form = materials.forms().iter().find(|form| form.id == material.id && form.state == state);
    form.ok_or_else(|| {
        let known = material.states.keys().map(String::as_str);
        anyhow::Error::msg(unknown_name("state", &state.unwrap_or_default(), known))
    })
}

/// [`Reader::within`], before there are materials.
pub fn within(
    toml: &TomlText,
    key: &str,
    number: &Option<Spanned<f64>>,
    range: RangeInclusive<f64>,
) -> Result<Option<f64>> {
    let Some(number) = number else { return Ok(None) };
    toml.blame(number, check_range(key, *number.get_ref(), range))?;
    Ok(Some(*number.get_ref()))
}
