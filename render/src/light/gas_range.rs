//! The pass that bounds the gases. Draws the box around each chunk's gas, and writes `gas_range`:
//! where each ray of the air pass first enters one and last leaves one. No step is spent outside that.

use zandbak_compute::{GpuError, Shader, part};

use super::AIR_TEXELS;
use crate::maps::{GASES, MAPS};
use crate::painter::{Onto, Style, greatest};
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::LIGHT_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader =
    Shader { label: "gas range", parts: &[MAPS, GASES, AIR_TEXELS, part!("gas_range.wgsl")] };

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let style = Style::boxes("gas_hull").shaded_by("bound_gas").to(greatest(LIGHT_FORMAT));
    let painter = setup.painter(&SHADER, style)?;
    Ok(Box::new(move |commands, frame| {
        let (onto, boxes) =
            (Onto::cleared([frame.targets.gas_range.view()]), &frame.setup.maps.gas_boxes);
        painter.draw(commands, frame.bindings, onto, |pass| pass.draw_indirect(boxes, 0))
    }))
}
