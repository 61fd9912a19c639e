//! The bloom pass. Reads `lit`, and writes `bloom`. It halves the picture again and again and then
//! blends each level over the next larger one, which makes a wide blur of few taps.

use zandbak_compute::{GpuError, Shader, part};

use super::filter;
use crate::common::SCENE;
use crate::painter::{Style, covered};
use crate::pass::{Pass, Recorder, Setup};
use crate::targets::Targets;
use crate::textures::LIGHT_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader { label: "bloom", parts: &[SCENE, part!("bloom.wgsl")] };

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let shrink = Style::placed_screen("shrink_bloom").to(LIGHT_FORMAT);
    let spread = Style::placed_screen("spread_bloom").to(covered(LIGHT_FORMAT));
    let (shrink, spread) = (setup.painter(&SHADER, shrink)?, setup.painter(&SHADER, spread)?);
    Ok(Box::new(move |commands, frame| {
        let Targets { lit, bloom, .. } = frame.targets;
        for (larger, smaller) in [lit].into_iter().chain(bloom).zip(bloom) {
            filter(commands, frame, &shrink, larger, smaller.view())?;
        }
        for pair in bloom.windows(2).rev() {
            filter(commands, frame, &spread, &pair[1], pair[0].view())?;
        }
        Ok(())
    }))
}
