//! The passes for things that walk on the grid: one reads the ground back, one marks it.

mod press;
mod sample;

pub use press::{Press, Shove};
pub use sample::{ArrivingPhases, Sampler};

use crate::{Part, Phase, Shader};

pub(crate) const SHADERS: &[&Shader] = &[&sample::SHADER, &press::SHADER];

const PHASES: Part = Part::ForMaterials(|materials| {
    let phase = |name, phase| materials.predicate(name, |form| form.traits.phase == phase);
    [
        phase("is_gas", Phase::Gas),
        phase("is_liquid", Phase::Liquid),
        phase("is_powder", Phase::Powder),
    ]
    .concat()
});
