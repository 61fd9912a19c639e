//! The records of materials and reactions.

use std::collections::BTreeMap;

use zandbak_compute::materials::{
    Color, Finish, Material, MaterialSet, Phase, Pile, Reaction, Structure, Traits,
};
use zandbak_compute::materials::{PhaseChange, Thermal};

use zandbak_compute::materials::{Neighbours, Temperatures, Throw};

use super::{Recorded, record, verbatim};

verbatim!(Phase, Pile, Finish, Color);
verbatim!(Structure);
verbatim!(Neighbours, Temperatures, Throw);

fn runny() -> f64 {
    Traits::RUNNY
}

fn no_thermal_keys() -> ThermalRecord {
    Thermal::default().to_record()
}

fn firm() -> f64 {
    Traits::FIRM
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
        "pile": Pile = pile,
        #[serde(default)]
        "structure": Structure = structure,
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
