//! The pass that lights what is opaque. Reads the coats, the shadows and the maps, and writes `lit`
//! wherever the sky did not. It sees only coats, so cells, rods and dunes share one light.

use wgpu::CompareFunction::Less;
use zandbak_compute::{GpuError, Shader, part};

use super::{SUNLIGHT, onto_lit};
use crate::painter::Style;
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::LIGHT_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader { label: "solids", parts: &[SUNLIGHT, part!("solids.wgsl")] };

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let style = Style::screen("light_solids").to(LIGHT_FORMAT).testing(Less);
    let painter = setup.painter(&SHADER, style)?;
    Ok(Box::new(move |commands, frame| {
        let onto = onto_lit(frame.targets).with_depth(frame.targets.surfaces.depth.view());
        painter.cover(commands, frame.bindings, onto)
    }))
}
