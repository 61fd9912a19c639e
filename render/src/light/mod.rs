//! From coats to light: the sky, then what is solid, then what is see-through, then the air.
//!
//! Each pass picks its pixels with the depth test and not with a branch, which a CPU that stands
//! in for a GPU would pay for anyway.

pub(crate) mod air;
pub(crate) mod daylight;
pub(crate) mod gas_range;
pub(crate) mod sky;
pub(crate) mod solids;
pub(crate) mod water;

use zandbak_compute::{Part, part, wgsl_constants};

use crate::coats::COATS;
use crate::common::DAYLIGHT;
use crate::painter::Onto;
use crate::targets::{AIR_COARSENESS, Targets};

/// [`COATS`], `daylight` and the shadows.
const SUNLIGHT: Part = Part::All(&[COATS, DAYLIGHT, part!("sunlight.wgsl")]);
const CLOUDS: Part = part!("clouds.wgsl");
/// The texels of `gas_range` and `air`.
const AIR_TEXELS: Part = Part::All(&[
    wgsl_constants!(COARSENESS: i32 = AIR_COARSENESS as i32),
    part!("air_texels.wgsl"),
]);

fn onto_lit(targets: &Targets) -> Onto<'_> {
    Onto::kept([targets.lit.view()])
}
