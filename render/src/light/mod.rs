//! From the G-buffer to light: the sky, then what is solid, then what is see-through, then the air.
//!
//! Each pass picks its pixels with the depth test and not with a branch, which a CPU that stands
//! in for a GPU would pay for anyway.

pub(crate) mod air;
pub(crate) mod airborne;
pub(crate) mod case;
pub(crate) mod daylight;
pub(crate) mod flash;
pub(crate) mod gas_range;
pub(crate) mod sky;
pub(crate) mod solids;
pub(crate) mod sparks;
pub(crate) mod water;

use zandbak_compute::{Module, wgsl};

use crate::pipeline::Attachments;
use crate::targets::{AIR_COARSENESS, Targets};

pub(crate) const MODULES: &[Module] = &[
    wgsl!("air_texels.wgsl").with(|_, out| {
        out.constant("COARSENESS", AIR_COARSENESS as i32);
    }),
    wgsl!("clouds.wgsl"),
    wgsl!("cover.wgsl"),
    wgsl!("dust.wgsl"),
    wgsl!("fireball.wgsl"),
    wgsl!("gas.wgsl"),
    wgsl!("layers.wgsl"),
    wgsl!("level.wgsl"),
    wgsl!("reflection.wgsl"),
    wgsl!("rounding.wgsl"),
    wgsl!("streak.wgsl"),
    wgsl!("tint.wgsl"),
    wgsl!("sunlight.wgsl"),
    wgsl!("waves.wgsl"),
    air::MODULE,
    airborne::MODULE,
    case::MODULE,
    daylight::MODULE,
    flash::MODULE,
    gas_range::MODULE,
    sky::MODULE,
    solids::MODULE,
    sparks::MODULE,
    water::MODULE,
];

fn lit_attachment(targets: &Targets) -> Attachments<'_> {
    Attachments::kept([targets.lit.view()])
}
