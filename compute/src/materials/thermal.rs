//! How a state holds and passes heat, and what heat makes of it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{CodeSet, MaterialSet, MaterialState, Materials, Phase};
use crate::nearest_name;

/// The temperatures that can be held, in °C.
pub const TEMPERATURES: RangeInclusive<f64> = -273.0..=3_500.0;

/// The keys of a state that have to do with heat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thermal {
    /// In W/(m·K). With none, it goes by the phase.
    pub conductivity: Option<f64>,
    /// In J/(kg·K).
    pub heat_capacity: Option<f64>,
    /// In °C, for a state that is always this hot or cold, and so heats or cools what it touches.
    pub temperature: Option<f64>,
    /// What it does above some temperature.
    pub melts: Option<PhaseChange>,
    /// What it does below one.
    pub freezes: Option<PhaseChange>,
    /// Whether it leaves through the top of the world.
    pub escapes: bool,
}

/// Melting, boiling, freezing or condensing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhaseChange {
    /// In °C.
    pub at: f64,
    /// A material, or `material.state`.
    pub into: String,
    /// The heat that it takes or gives, in J/kg.
    #[serde(default = "usual_latent_heat")]
    pub heat: f64,
}

fn usual_latent_heat() -> f64 {
    100e3
}

impl Thermal {
    /// What a state of another phase takes from it.
    pub fn in_any_phase(&self) -> Self {
        Self {
            conductivity: self.conductivity,
            heat_capacity: self.heat_capacity,
            ..Self::default()
        }
    }

    /// The key that is wrong, and why.
    pub(super) fn check(&self, set: &MaterialSet) -> Result<(), (&'static str, String)> {
        let within = |key, name: &str, value: Option<f64>, range: RangeInclusive<f64>, unit| {
            let (least, most) = (range.start(), range.end());
            match value.is_none_or(|value| range.contains(&value)) {
                true => Ok(()),
                false => Err((key, format!("{name} must be from {least} to {most} {unit}"))),
            }
        };
        within("conductivity", "conductivity", self.conductivity, 0.0..=1e4, "W/(m·K)")?;
        within("heat_capacity", "heat_capacity", self.heat_capacity, 1.0..=1e5, "J/(kg·K)")?;
        within("temperature", "temperature", self.temperature, TEMPERATURES, "°C")?;
        for (key, change) in [("melts", &self.melts), ("freezes", &self.freezes)] {
            let Some(change) = change else { continue };
            within(key, "`at`", Some(change.at), TEMPERATURES, "°C")?;
            within(key, "`heat`", Some(change.heat), 0.0..=1e8, "J/kg")?;
            change.product_in(set).map_err(|problem| (key, problem))?;
        }
        match (&self.freezes, &self.melts) {
            (Some(freezes), Some(melts)) if freezes.at > melts.at => {
                Err(("freezes", "it cannot freeze above where it melts or boils".into()))
            }
            _ => Ok(()),
        }
    }
}

impl PhaseChange {
    /// The public id and the state that `into` names.
    fn product_in<'a>(&self, set: &'a MaterialSet) -> Result<(u8, Option<&'a String>), String> {
        let into = self.into.trim().to_lowercase();
        let (name, state) = into.split_once('.').unwrap_or((&into, "base"));
        let Some(material) = set.materials.iter().find(|material| material.name == name) else {
            let nearest = nearest_name(name, set.materials.iter().map(|it| it.name.as_str()));
            let nearest = nearest.unwrap_or_default();
            return Err(format!("there is no material `{name}`; the nearest is `{nearest}`"));
        };
        match material.states.keys().find(|known| *known == state) {
            None if state != "base" => Err(format!("`{name}` has no state `{state}`")),
            state => Ok((material.id, state)),
        }
    }
}

impl Materials {
    /// In W/(m·K). A state with none takes no part in heat, but to cool what touches it as air does.
    pub fn conductivity(&self, state: &MaterialState) -> f64 {
        let is_inert = state.id == 0 || self.get(state.id).is_some_and(|it| it.indestructible);
        state.traits.thermal.conductivity.unwrap_or(match state.traits.phase {
            _ if is_inert && state.traits.thermal.temperature.is_none() => 0.0,
            _ if state.traits.thermal.temperature.is_some() => 3.0,
            Phase::Gas => 0.05,
            Phase::Liquid => 2.0,
            Phase::Powder => 0.3,
            Phase::Solid => 1.0,
        })
    }

    /// How a state freezes and how it melts, each with what it becomes. A change into itself is none.
    pub fn phase_changes<'a>(
        &'a self,
        state: &'a MaterialState,
    ) -> [Option<(&'a PhaseChange, &'a MaterialState)>; 2] {
        [&state.traits.thermal.freezes, &state.traits.thermal.melts].map(|change| {
            let change = change.as_ref().filter(|_| self.conductivity(state) > 0.0)?;
            let (id, name) = change.product_in(self.set()).ok()?;
            let product =
                self.forms().iter().find(|it| it.id == id && it.state.as_ref() == name)?;
            (product.codes != state.codes).then_some((change, product))
        })
    }

    /// The lowest and the highest temperature at which a state stays as it is, in whole °C.
    pub fn stable_range(&self, state: &MaterialState) -> [i32; 2] {
        let [freezes, melts] = self.phase_changes(state).map(|it| it.map(|(change, _)| change.at));
        let fixed = state.traits.thermal.temperature.filter(|_| self.conductivity(state) > 0.0);
        [(freezes, TEMPERATURES.start()), (melts, TEMPERATURES.end())]
            .map(|(at, end)| fixed.or(at).unwrap_or(*end).round() as i32)
    }

    /// Whether a state needs the passes of heat even where all else is at 0 °C, as the air is by default.
    pub fn stirs_heat(&self, state: &MaterialState) -> bool {
        let [lowest, highest] = self.stable_range(state);
        lowest > 0 || highest < 0 || state.traits.thermal.escapes
    }

    /// A code of each state that cells of these codes can melt or freeze into.
    pub fn products_of_heat(&self, codes: CodeSet) -> CodeSet {
        let held = self.forms().iter().filter(|state| codes.contains(state.codes.start));
        held.flat_map(|state| self.phase_changes(state))
            .flatten()
            .map(|it| it.1.codes.start)
            .collect()
    }
}
