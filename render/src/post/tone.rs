//! The tone pass. Reads `lit` and `bloom`, and writes `toned`, as sRGB. The exposure is in the
//! hour's palette and is never measured, so that no frame depends on an earlier one.

use zandbak_compute::{GpuError, Shader, part};

use super::SRGB;
use crate::common::SCENE;
use crate::painter::{Onto, Style};
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::SHOWN_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader { label: "tone", parts: &[SCENE, SRGB, part!("tone.wgsl")] };

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let painter = setup.painter(&SHADER, Style::screen("map_tones").to(SHOWN_FORMAT))?;
    Ok(Box::new(move |commands, frame| {
        painter.cover(commands, frame.bindings, Onto::kept([frame.targets.toned.view()]))
    }))
}
