//! The records of materials and reactions.

use std::collections::BTreeMap;

use zandbak_compute::materials::{
    Color, Finish, Material, MaterialSet, Phase, Pile, Reaction, Structure, Traits,
};
use zandbak_compute::materials::{PhaseChange, Thermal};

use zandbak_compute::materials::{Neighbours, Temperatures, Throw};

use super::{Recorded, record, verbatim};

verbatim!(Phase, Finish, Color);
verbatim!(Structure);
verbatim!(Neighbours, Temperatures, Throw);

fn tough() -> f64 {
    Traits::TOUGH
}

fn runny() -> f64 {
    Traits::RUNNY
}

fn no_thermal_keys() -> ThermalRecord {
    Thermal::default().to_record()
}

fn firm() -> f64 {
    Traits::FIRM
}

/// Version 0.1.0 saved only the shorthand.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub(crate) enum ReposeRecord {
    Degrees(f64),
    Shorthand(Pile),
}

impl Recorded<ReposeRecord> for f64 {
    fn to_record(&self) -> ReposeRecord {
        ReposeRecord::Degrees(*self)
    }

    fn from_record(record: ReposeRecord) -> anyhow::Result<Self> {
        Ok(match record {
            ReposeRecord::Degrees(degrees) => degrees,
            ReposeRecord::Shorthand(pile) => pile.repose(),
        })
    }
}

record! {
    MaterialSetRecord of MaterialSet {
        "materials": Vec<MaterialRecord> = materials,
        "reactions": Vec<ReactionRecord> = reactions,
        "properties": Vec<String> = properties,
        #[serde(default)]
        "withdrawn": Vec<String> = withdrawn,
    }

    MaterialRecord of Material {
        "id": u8 = id,
        "name": String = name,
        "description": String = description,
        #[serde(default)]
        "group": Option<String> = group,
        #[serde(default)]
        "library": bool = in_library,
        "hidden": bool = hidden,
        "indestructible": bool = indestructible,
        "base": TraitsRecord = base,
        "states": BTreeMap<String, TraitsRecord> = states,
    }

    TraitsRecord of Traits {
        "phase": Phase = phase,
        "density": f64 = density,
        #[serde(default = "runny")]
        "viscosity": f64 = viscosity,
        #[serde(default)]
        "fall_speed": Option<f64> = fall_speed,
        #[serde(default = "firm")]
        "hardness": f64 = hardness,
        #[serde(alias = "pile")]
        "repose": ReposeRecord = repose,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        "wind_threshold": Option<f64> = wind_threshold,
        #[serde(default)]
        "structure": Structure = structure,
        #[serde(default = "tough")]
        "shatters": f64 = shatters,
        "drifts": bool = drifts,
        "properties": Vec<String> = properties,
        "levels": Option<u8> = levels,
        "colors": Vec<Color> = colors,
        "opacity": f32 = opacity,
        "glow": f32 = glow,
        "finish": Finish = finish,
        #[serde(default = "no_thermal_keys")]
        "thermal": ThermalRecord = thermal,
    }

    ThermalRecord of Thermal {
        "conductivity": Option<f64> = conductivity,
        "heat_capacity": Option<f64> = heat_capacity,
        "temperature": Option<f64> = temperature,
        "melts": Option<PhaseChangeRecord> = melts,
        "freezes": Option<PhaseChangeRecord> = freezes,
        "escapes": bool = escapes,
    }

    PhaseChangeRecord of PhaseChange {
        "at": f64 = at,
        "into": String = into,
        "heat": f64 = heat,
    }

    ReactionRecord of Reaction {
        "rule": String = rule,
        "chance": f64 = chance,
        #[serde(default)]
        "seconds": Option<f64> = seconds,
        #[serde(default)]
        "after": Option<f64> = after,
        #[serde(default)]
        "temperature": Option<Temperatures> = temperature,
        #[serde(default)]
        "neighbours": Vec<Neighbours> = neighbours,
        #[serde(default)]
        "blast": Option<u32> = blast,
        #[serde(default)]
        "throw": Option<Throw> = throw,
        #[serde(default)]
        "library": bool = in_library,
    }
}
