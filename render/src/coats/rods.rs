//! The pass that coats the rods. Reads `rods`, and adds to the coats and their depth. Each is drawn
//! as a box whose pixels find its exact surface, so it is round at any size.

use wgpu::CompareFunction::Greater;
use zandbak_compute::{GpuError, Shader, part};

use super::{COATS, coating, onto_coats};
use crate::common::{CUBE_VERTICES, ROD};
use crate::painter::Style;
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader { label: "rods", parts: &[COATS, ROD, part!("rods.wgsl")] };

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let style = Style::boxes("rod_hull").shaded_by("coat_rods").writing(Greater);
    let painter = setup.painter(&SHADER, coating(style))?;
    Ok(Box::new(move |commands, frame| {
        let onto = onto_coats(frame.targets);
        frame.setup.common.rods.draw(commands, &painter, frame.bindings, onto, CUBE_VERTICES)
    }))
}
