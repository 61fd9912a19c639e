//! The air pass: gases, flames, dust and fireballs. Reads their maps, `gas_range` and the G-buffer's distances,
//! marches them into `air`, and blends that over `lit`.
//!
//! They are soft, so they are marched at a coarser resolution and with dithered steps.

use wgpu::BlendFactor::{One, SrcAlpha, Zero};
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
    // It is laid over the rest of the air, and lets that much less through.
    let mut over = blended(LIGHT_FORMAT, One, Add, SrcAlpha);
    over.blend.iter_mut().for_each(|blend| blend.alpha.src_factor = Zero);
    let fireballs = Descriptor::boxes("fireball_hull").shaded_by("march_fireballs").to(over);
    let (fireballs, draws) =
        (setup.pipeline(&MODULE, fireballs)?, setup.maps.buffer("blast_draws")?);
    Ok(Box::new(move |commands, frame| {
        let air = || Attachments::kept([frame.targets.air.view()]);
        march.cover(commands, frame.bindings, air())?;
        fireballs.draw(commands, frame.bindings, air(), |pass| pass.draw_indirect(&draws, 0))?;
        blend.cover(commands, frame.bindings, lit_attachment(frame.targets))
    }))
}
