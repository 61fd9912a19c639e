//! The pass that lights what is opaque. Reads the G-buffer, the shadows and the maps, and writes `lit`
//! wherever the sky did not. It sees only the G-buffer, so cells, rods and dunes share one light.

use wgpu::CompareFunction::Less;
use zandbak_compute::{GpuError, Module, wgsl};

use super::lit_attachment;
use crate::common::whole_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::Descriptor;
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("solids.wgsl").with(whole_screen);

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor = Descriptor::screen("light_solids").to(LIGHT_FORMAT).testing(Less);
    let pipeline = setup.pipeline(&MODULE, descriptor)?;
    Ok(Box::new(move |commands, frame| {
        let attachments = lit_attachment(frame.targets).with_depth(frame.depth());
        pipeline.cover(commands, frame.bindings, attachments)
    }))
}
