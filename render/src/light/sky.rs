//! The sky pass. Reads `daylight`, and writes `lit` wherever the depth shows that nothing was drawn.
//! Its sun, moon, stars, clouds and mountains are all arithmetic, so they are sharp at any size.

use wgpu::CompareFunction::Equal;
use zandbak_compute::{GpuError, Module, wgsl};

use super::lit_attachment;
use crate::common::whole_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::Descriptor;
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("sky.wgsl").with(whole_screen);

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor = Descriptor::screen("paint_sky").to(LIGHT_FORMAT).testing(Equal);
    let pipeline = setup.pipeline(&MODULE, descriptor)?;
    Ok(Box::new(move |commands, frame| {
        let attachments = lit_attachment(frame.targets).with_depth(frame.depth());
        pipeline.cover(commands, frame.bindings, attachments)
    }))
}
