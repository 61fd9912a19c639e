//! The shadow of the nearest of the landscape. Reads the rim, and adds to `shadow_map`, because a
//! crest's shadow must not stop dead at the world's edge.

use wgpu::CompareFunction::Less;
use zandbak_compute::{GpuError, Shader, part, wgsl_constants};

use crate::coats::landscape::{DUNES, band_vertices};
use crate::maps::MAPS;
use crate::painter::{Onto, Style};
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "apron shadow",
    parts: &[MAPS, DUNES, wgsl_constants!(BANDS: u32 = BANDS), part!("apron.wgsl")],
};

const BANDS: u32 = 8;

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let painter = setup.painter(&SHADER, Style::strips("apron_shadow").writing(Less))?;
    let band = band_vertices(setup.quality);
    Ok(Box::new(move |commands, frame| {
        let onto = Onto::default().with_depth(frame.targets.shadow_map.view());
        painter.draw(commands, frame.bindings, onto, |pass| pass.draw(0..band, 0..BANDS))
    }))
}
