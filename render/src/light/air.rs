//! The air pass: gases, flames and dust. Reads their maps, `gas_range` and the G-buffer's distances,
//! marches them into `air`, and blends that over `lit`.
//!
//! They are soft, so they are marched at a coarser resolution and with dithered steps.

use wgpu::BlendFactor::{One, SrcAlpha};
use wgpu::BlendOperation::Add;
use zandbak_compute::{GpuError, Module, wgsl};

use super::lit_attachment;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor, blended};
use crate::textures::LIGHT_FORMAT;

pub(super) const MODULE: Module = wgsl!("air.wgsl");

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let pipeline = |fragment, target| {
        setup.pipeline(&MODULE, Descriptor::strips("screen_if_airy").shaded_by(fragment).to(target))
    };
    let march = pipeline("march_air", LIGHT_FORMAT.into())?;
    let blend = pipeline("blend_air", blended(LIGHT_FORMAT, One, Add, SrcAlpha))?;
    Ok(Box::new(move |commands, frame| {
        march.cover(commands, frame.bindings, Attachments::kept([frame.targets.air.view()]))?;
        blend.cover(commands, frame.bindings, lit_attachment(frame.targets))
    }))
}
