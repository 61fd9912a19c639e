//! The pass that bounds the gases. Draws the box around each chunk's gas, and writes `gas_range`:
//! where each ray of the air pass first enters one and last leaves one. No step is spent outside that.

use zandbak_compute::{GpuError, Module, wgsl};

use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor, greatest};
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("gas_range.wgsl");

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor =
        Descriptor::boxes("gas_hull").shaded_by("bound_gas").to(greatest(LIGHT_FORMAT));
    let pipeline = setup.pipeline(&MODULE, descriptor)?;
    let boxes = setup.maps.buffer("chunk_boxes")?;
    Ok(Box::new(move |commands, frame| {
        let attachments = Attachments::cleared([frame.targets.gas_range.view()]);
        pipeline.draw(commands, frame.bindings, attachments, |pass| pass.draw_indirect(&boxes, 0))
    }))
}
