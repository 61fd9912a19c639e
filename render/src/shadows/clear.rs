//! The shadows of what is see-through. Reads the cells and `shadow_map`, and writes `clear_shadow`: the
//! share of each colour that a ray of the sun loses before it meets anything opaque.
//!
//! The boxes of the chunks that hold any are drawn first, as a mask, so that no other ray is walked.

use glam::UVec4;
use wgpu::CompareFunction::{Always, Less};
use zandbak_compute::{GpuError, Module, wgsl};

use crate::common::placed_screen;
use crate::maps::lists::CLEAR_CHUNKS;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor};
use crate::targets::Targets;
use crate::textures::SHOWN_FORMAT;

pub(super) const MODULE: Module = wgsl!("clear.wgsl").with(|context, out| {
    placed_screen(context, out);
    out.list_reader::<u32>(CLEAR_CHUNKS);
});

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let bound = Descriptor::boxes("bound_clear_shadow").writing(Always);
    let walk = Descriptor::placed_screen("walk_clear_shadow").to(SHOWN_FORMAT).testing(Less);
    let (bound, walk) = (setup.pipeline(&MODULE, bound)?, setup.pipeline(&MODULE, walk)?);
    let boxes = setup.maps.buffer("chunk_boxes")?;
    Ok(Box::new(move |commands, frame| {
        let Targets { clear_shadow_mask, clear_shadow, .. } = frame.targets;
        let mask = clear_shadow_mask.view();
        let cleared = Attachments::default().with_cleared_depth(mask, 0.0);
        bound.draw(commands, frame.bindings, cleared, |pass| {
            pass.draw_indirect(&boxes, size_of::<UVec4>() as u64);
        })?;
        let attachments = Attachments::cleared([clear_shadow.view()]).with_depth(mask);
        walk.cover(commands, frame.bindings, attachments)
    }))
}
