//! The G-buffer pass of the landscape: the plinth that the world stands on, and the desert around that.
//! Adds to the G-buffer and its depth. It comes last, so that what the world hides is not shaded.

use wgpu::CompareFunction::Greater;
use zandbak_compute::{GpuError, Module, wgsl};

use super::{attachments, with_targets};
use crate::common::CUBE_VERTICES;
use crate::pass::{Recorder, Setup};
use crate::pipeline::Descriptor;

pub(super) const MODULE: Module = wgsl!("landscape.wgsl");

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let pipeline =
        |descriptor: Descriptor| setup.pipeline(&MODULE, with_targets(descriptor.writing(Greater)));
    let plinth = pipeline(Descriptor::solids("plinth_corner").shaded_by("draw_plinth"))?;
    let desert = pipeline(Descriptor::strips("landscape_corner").shaded_by("draw_landscape"))?;
    let band = 2 * (setup.quality.landscape_segments() + 1);
    let bands = setup.quality.landscape_rings();
    Ok(Box::new(move |commands, frame| {
        // From below, it would hide the whole world.
        if frame.scene.camera.eye.y <= 0.0 {
            return Ok(());
        }
        let bindings = frame.bindings;
        plinth.draw(commands, bindings, attachments(frame), |pass| {
            pass.draw(0..CUBE_VERTICES, 0..1)
        })?;
        desert.draw(commands, bindings, attachments(frame), |pass| pass.draw(0..band, 0..bands))
    }))
}
