//! The pass that draws airborne cells, as grains and drops that are streaked by their speed, with dust or
//! mist where they land. Reads their list, and blends over `lit`. Each is one triangle, lit at its corners.

use wgpu::CompareFunction::Greater;
use zandbak_compute::{GpuError, Module, wgsl};

use super::lit_attachment;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Descriptor, premultiplied};
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("airborne.wgsl");

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor = Descriptor::triangles("airborne_corner").shaded_by("draw_airborne");
    let pipeline =
        setup.pipeline(&MODULE, descriptor.to(premultiplied(LIGHT_FORMAT)).testing(Greater))?;
    let draw = setup.maps.buffer("airborne_draw")?;
    Ok(Box::new(move |commands, frame| {
        let attachments = lit_attachment(frame.targets).with_depth(frame.depth());
        pipeline.draw(commands, frame.bindings, attachments, |pass| pass.draw_indirect(&draw, 0))
    }))
}
