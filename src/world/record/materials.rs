//! The records of materials and reactions.

use std::collections::BTreeMap;

use zandbak_compute::materials::{
    Color, Finish, Material, MaterialSet, Phase, Pile, Reaction, Structure, Traits,
};

use super::{Recorded, record, verbatim};

verbatim!(Phase, Pile, Finish, Color);
verbatim!(Structure);

fn runny() -> f64 {
    Traits::RUNNY
}

record! {
    MaterialSetRecord of MaterialSet {
        "materials": Vec<MaterialRecord> = materials,
        "reactions": Vec<ReactionRecord> = reactions,
        "properties": Vec<String> = properties,
    }

    MaterialRecord of Material {
        "id": u8 = id,
        "name": String = name,
        "description": String = description,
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
    }

    ReactionRecord of Reaction {
        "rule": String = rule,
        "chance": f64 = chance,
    }
}
