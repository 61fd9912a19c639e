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
    let glowing = setup.context().materials.codes_where(|state| state.traits.glow > 0.0);
    // Lamplight is two fifths of the work, so a world in which nothing can glow is lit without it.
    let pipeline = |has_lamps: bool| {
        let descriptor = Descriptor::screen("light_solids").to(LIGHT_FORMAT).testing(Less);
        setup.pipeline(&MODULE, descriptor.overriding([("HAS_LAMPS", u8::from(has_lamps).into())]))
    };
    let (plain, with_lamps) = (pipeline(false)?, pipeline(true)?);
    Ok(Box::new(move |commands, frame| {
        let attachments = lit_attachment(frame.targets).with_depth(frame.depth());
        let pipeline =
            if (frame.scene.contents & glowing).is_empty() { &plain } else { &with_lamps };
        pipeline.cover(commands, frame.bindings, attachments)
    }))
}
