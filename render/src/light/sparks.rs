//! The pass that draws a blast's sparks. They are not cells: each follows a course that its number
//! decides. Adds to `lit`.

use glam::UVec4;
use wgpu::CompareFunction::Greater;
use zandbak_compute::{GpuError, Module, wgsl};

use super::lit_attachment;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Descriptor, added};
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("sparks.wgsl");

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor = Descriptor::triangles("spark_corner").shaded_by("draw_sparks");
    let pipeline = setup.pipeline(&MODULE, descriptor.to(added(LIGHT_FORMAT)).testing(Greater))?;
    let draws = setup.maps.buffer("blast_draws")?;
    Ok(Box::new(move |commands, frame| {
        let attachments = lit_attachment(frame.targets).with_depth(frame.depth());
        pipeline.draw(commands, frame.bindings, attachments, |pass| {
            pass.draw_indirect(&draws, size_of::<UVec4>() as u64);
        })
    }))
}
