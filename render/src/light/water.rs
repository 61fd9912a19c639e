//! The pass that lights what is see-through: liquids and panes. Reads their nearest face, the masks
//! of liquid and a copy of `lit`, and writes `lit`.
//!
//! It is the dearest shader, so a cheap draw first marks the pixels that need it in a depth mask.

use wgpu::CompareFunction::{Always, Less};
use zandbak_compute::parts::LAYERS;
use zandbak_compute::{GpuError, Shader, part};

use super::{CLOUDS, SUNLIGHT, onto_lit};
use crate::painter::{Onto, Style};
use crate::pass::{Pass, Recorder, Setup};
use crate::targets::Targets;
use crate::textures::LIGHT_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "water",
    parts: &[
        SUNLIGHT,
        LAYERS,
        CLOUDS,
        part!("bodies.wgsl"),
        part!("waves.wgsl"),
        part!("reflection.wgsl"),
        part!("water.wgsl"),
    ],
};

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let find = Style::strips("mask_corner").shaded_by("find_clear").writing(Always);
    let light = Style::screen("light_clear").to(LIGHT_FORMAT).testing(Less);
    let (find, light) = (setup.painter(&SHADER, find)?, setup.painter(&SHADER, light)?);
    Ok(Box::new(move |commands, frame| {
        let Targets { lit, behind, clear_mask, .. } = frame.targets;
        let (encoder, mask) = (&mut commands.encoder, clear_mask.view());
        encoder.copy_texture_to_texture(lit.as_image_copy(), behind.as_image_copy(), lit.size());
        find.cover(commands, frame.bindings, Onto::default().with_cleared_depth(mask, 0.0))?;
        light.cover(commands, frame.bindings, onto_lit(frame.targets).with_depth(mask))
    }))
}
