//! The sky pass. Reads `daylight`, and writes `lit` wherever the depth shows that nothing was drawn.
//! Its sun, moon, stars, clouds and mountains are all arithmetic, so they are sharp at any size.

use wgpu::CompareFunction::Equal;
use zandbak_compute::{GpuError, Shader, part};

use super::{CLOUDS, SUNLIGHT, onto_lit};
use crate::painter::Style;
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::LIGHT_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader { label: "sky", parts: &[SUNLIGHT, CLOUDS, part!("sky.wgsl")] };

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let style = Style::screen("paint_sky").to(LIGHT_FORMAT).testing(Equal);
    let painter = setup.painter(&SHADER, style)?;
    Ok(Box::new(move |commands, frame| {
        let onto = onto_lit(frame.targets).with_depth(frame.targets.surfaces.depth.view());
        painter.cover(commands, frame.bindings, onto)
    }))
}
