//! The pass that coats the landscape: the world's floor, and the dunes around it. Reads the rim,
//! and adds to the coats and their depth. It comes last, so that what the world hides is not shaded.

use wgpu::CompareFunction::Greater;
use zandbak_compute::{GpuError, Part, Shader, part, wgsl_constants};

use super::{COATS, GRAINS, coating, onto_coats};
use crate::Quality;
use crate::maps::rim::RIM;
use crate::painter::Style;
use crate::pass::{Pass, Recorder, Setup};

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };
/// `landscape_at`, the landscape's shape. It needs the maps.
pub(crate) const DUNES: Part = Part::All(&[RIM, part!("dunes.wgsl")]);

const SHADER: Shader = Shader {
    label: "landscape",
    parts: &[
        COATS,
        DUNES,
        GRAINS,
        wgsl_constants!(INNER_BANDS: u32 = INNER_BANDS),
        part!("landscape.wgsl"),
    ],
};

/// The bands besides the rings: the world's floor, and the wall around that.
const INNER_BANDS: u32 = 2;

/// The vertices of a strip that goes once around the world.
pub(crate) fn band_vertices(quality: Quality) -> u32 {
    2 * (quality.landscape_segments() + 1)
}

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let style = Style::strips("landscape_corner").shaded_by("coat_landscape").writing(Greater);
    let painter = setup.painter(&SHADER, coating(style))?;
    let band = band_vertices(setup.quality);
    let bands = INNER_BANDS + setup.quality.landscape_rings();
    Ok(Box::new(move |commands, frame| {
        // From below, it would hide the whole world.
        if frame.scene.camera.eye.y <= 0.0 {
            return Ok(());
        }
        let onto = onto_coats(frame.targets);
        painter.draw(commands, frame.bindings, onto, |pass| pass.draw(0..band, 0..bands))
    }))
}
