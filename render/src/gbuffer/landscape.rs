//! The G-buffer pass of the landscape: the world's floor, and the dunes around it. Reads the rim,
//! and adds to the G-buffer and its depth. It comes last, so that what the world hides is not shaded.

use wgpu::CompareFunction::Greater;
use zandbak_compute::{GpuError, Module, wgsl};

use super::{attachments, with_targets};
use crate::Quality;
use crate::pass::{Recorder, Setup};
use crate::pipeline::Descriptor;

pub(super) const MODULE: Module = wgsl!("landscape.wgsl").with(|_, out| {
    out.constant("INNER_BANDS", INNER_BANDS);
});

/// The bands besides the rings: the world's floor, and the wall around that.
const INNER_BANDS: u32 = 2;

/// The vertices of a strip that goes once around the world.
pub(crate) fn band_vertices(quality: Quality) -> u32 {
    2 * (quality.landscape_segments() + 1)
}

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor =
        Descriptor::strips("landscape_corner").shaded_by("draw_landscape").writing(Greater);
    let pipeline = setup.pipeline(&MODULE, with_targets(descriptor))?;
    let band = band_vertices(setup.quality);
    let bands = INNER_BANDS + setup.quality.landscape_rings();
    Ok(Box::new(move |commands, frame| {
        // From below, it would hide the whole world.
        if frame.scene.camera.eye.y <= 0.0 {
            return Ok(());
        }
        let attachments = attachments(frame);
        pipeline.draw(commands, frame.bindings, attachments, |pass| pass.draw(0..band, 0..bands))
    }))
}
