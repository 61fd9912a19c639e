//! The G-buffer pass of rods. Reads `rods`, and adds to the G-buffer and its depth. Each is drawn
//! as a box whose pixels find its exact surface, so it is round at any size.

use wgpu::CompareFunction::Greater;
use zandbak_compute::{GpuError, Module, wgsl};

use super::{attachments, with_targets};
use crate::common::CUBE_VERTICES;
use crate::pass::{Recorder, Setup};
use crate::pipeline::Descriptor;

pub(super) const MODULE: Module = wgsl!("rods.wgsl");

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor = Descriptor::boxes("rod_hull").shaded_by("draw_rods").writing(Greater);
    let pipeline = setup.pipeline(&MODULE, with_targets(descriptor))?;
    Ok(Box::new(move |commands, frame| {
        let attachments = attachments(frame);
        frame.setup.common.rods.draw(
            commands,
            &pipeline,
            frame.bindings,
            attachments,
            CUBE_VERTICES,
        )
    }))
}
