//! The pass that lights the world by a blast's flash. Reads the G-buffer and the masks, and adds to `lit`
//! within a box around each young blast.

use zandbak_compute::{GpuError, Module, wgsl};

use super::lit_attachment;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Descriptor, added};
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("flash.wgsl");

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor = Descriptor::boxes("flash_hull").shaded_by("light_by_flash");
    let pipeline = setup.pipeline(&MODULE, descriptor.to(added(LIGHT_FORMAT)))?;
    let draws = setup.maps.buffer("blast_draws")?;
    Ok(Box::new(move |commands, frame| {
        let attachments = lit_attachment(frame.targets);
        pipeline.draw(commands, frame.bindings, attachments, |pass| pass.draw_indirect(&draws, 0))
    }))
}
