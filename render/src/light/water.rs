//! The pass that lights what is see-through: liquids and panes. Reads their nearest face, the cells
//! behind that and a copy of `lit`, and writes `lit` and `clear_cover`.
//!
//! It is the dearest shader, so a cheap draw first marks the pixels that need it in a depth mask. The
//! clear faces' own depth has done its work, and serves as that.

use wgpu::CompareFunction::{Always, Less};
use zandbak_compute::{GpuError, Module, wgsl};

use super::lit_attachment;
use crate::common::whole_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor};
use crate::targets::{COVER_FORMAT, Targets};
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("water.wgsl").with(whole_screen);

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let find = Descriptor::strips("mask_corner").shaded_by("find_clear").writing(Always);
    let light = Descriptor::screen("light_clear").to(LIGHT_FORMAT).to(COVER_FORMAT).testing(Less);
    let (find, light) = (setup.pipeline(&MODULE, find)?, setup.pipeline(&MODULE, light)?);
    Ok(Box::new(move |commands, frame| {
        let Targets { lit, behind, clear_cover, .. } = frame.targets;
        let mask = frame.setup.geometry.visibility().clear_depth.view();
        let encoder = &mut commands.encoder;
        encoder.copy_texture_to_texture(lit.as_image_copy(), behind.as_image_copy(), lit.size());
        find.cover(commands, frame.bindings, Attachments::default().with_cleared_depth(mask, 0.0))?;
        let attachments = lit_attachment(frame.targets).and_cleared(clear_cover.view());
        light.cover(commands, frame.bindings, attachments.with_depth(mask))
    }))
}
