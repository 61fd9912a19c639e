//! The shadows of rods. Reads `rods`, and adds to `shadow_map`. To the sun a rod is a ribbon that
//! faces it, which needs no fragment shader.

use wgpu::CompareFunction::Less;
use zandbak_compute::{GpuError, Shader, part};

use crate::common::{ROD, SCENE};
use crate::painter::{Onto, Style};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader { label: "rod shadows", parts: &[SCENE, ROD, part!("rods.wgsl")] };

const RIBBON_VERTICES: u32 = 4;

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let painter = setup.painter(&SHADER, Style::strips("rod_shadow").writing(Less))?;
    Ok(Box::new(move |commands, frame| {
        let onto = Onto::default().with_depth(frame.targets.shadow_map.view());
        frame.setup.common.rods.draw(commands, &painter, frame.bindings, onto, RIBBON_VERTICES)
    }))
}
