//! The bloom pass. Reads `lit`, and writes `bloom`. It halves the picture again and again and then
//! blends each level over the next larger one, which makes a wide blur of few taps.

use zandbak_compute::{GpuError, Module, wgsl};

use super::filter;
use crate::common::placed_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Descriptor, covered};
use crate::targets::Targets;
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("bloom.wgsl").with(placed_screen);

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let shrink = Descriptor::placed_screen("shrink_bloom").to(LIGHT_FORMAT);
    let spread = Descriptor::placed_screen("spread_bloom").to(covered(LIGHT_FORMAT));
    let (shrink, spread) = (setup.pipeline(&MODULE, shrink)?, setup.pipeline(&MODULE, spread)?);
    Ok(Box::new(move |commands, frame| {
        let Targets { lit, bloom, .. } = frame.targets;
        for (larger, smaller) in [lit].into_iter().chain(bloom).zip(bloom) {
            filter(commands, frame, &shrink, larger, smaller.view())?;
        }
        for [larger, smaller] in bloom.array_windows().rev() {
            filter(commands, frame, &spread, smaller, larger.view())?;
        }
        Ok(())
    }))
}
