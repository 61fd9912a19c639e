//! The air pass: gases, flames and dust. Reads their maps, `gas_range` and the coats' distances,
//! marches them into `air`, and blends that over `lit`.
//!
//! They are soft, so they are marched at a coarser resolution and with dithered steps.

use wgpu::BlendFactor::{One, SrcAlpha};
use wgpu::BlendOperation::Add;
use zandbak_compute::{GpuError, Shader, part};

use super::{AIR_TEXELS, SUNLIGHT, onto_lit};
use crate::maps::GASES;
use crate::maps::rim::RIM;
use crate::painter::{Onto, Style, blended};
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::LIGHT_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "air",
    parts: &[
        SUNLIGHT,
        RIM,
        GASES,
        AIR_TEXELS,
        part!("gas.wgsl"),
        part!("dust.wgsl"),
        part!("air.wgsl"),
    ],
};

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let painter = |fragment, target| {
        setup.painter(&SHADER, Style::strips("screen_if_airy").shaded_by(fragment).to(target))
    };
    let march = painter("march_air", LIGHT_FORMAT.into())?;
    let blend = painter("blend_air", blended(LIGHT_FORMAT, One, Add, SrcAlpha))?;
    Ok(Box::new(move |commands, frame| {
        march.cover(commands, frame.bindings, Onto::kept([frame.targets.air.view()]))?;
        blend.cover(commands, frame.bindings, onto_lit(frame.targets))
    }))
}
