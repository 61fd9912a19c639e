//! The glass that holds liquid in at the world's edge. Reads the rim, and blends a framed pane over `lit`
//! for each stretch of it that liquid stands against.

use wgpu::CompareFunction::Greater;
use zandbak_compute::{GpuError, Module, wgsl};

use super::lit_attachment;
use crate::maps::rim::STRETCHES;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Descriptor, premultiplied};
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("case.wgsl");

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor = Descriptor::strips("case_corner").shaded_by("draw_case");
    let pipeline =
        setup.pipeline(&MODULE, descriptor.to(premultiplied(LIGHT_FORMAT)).testing(Greater))?;
    Ok(Box::new(move |commands, frame| {
        let attachments = lit_attachment(frame.targets).with_depth(frame.depth());
        pipeline.draw(commands, frame.bindings, attachments, |pass| {
            pass.draw(0..4, 0..STRETCHES as u32)
        })
    }))
}
