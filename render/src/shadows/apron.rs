//! The shadow of the nearest of the landscape. Reads the rim, and adds to `shadow_map`, because a
//! crest's shadow must not stop dead at the world's edge.

use wgpu::CompareFunction::Less;
use zandbak_compute::{GpuError, Module, wgsl};

use crate::gbuffer::landscape::band_vertices;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor};

pub(super) const MODULE: Module = wgsl!("apron.wgsl").with(|_, out| {
    out.constant("BANDS", BANDS);
});

const BANDS: u32 = 8;

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let pipeline = setup.pipeline(&MODULE, Descriptor::strips("apron_shadow").writing(Less))?;
    let band = band_vertices(setup.quality);
    Ok(Box::new(move |commands, frame| {
        let attachments = Attachments::default().with_depth(frame.targets.shadow_map.view());
        pipeline.draw(commands, frame.bindings, attachments, |pass| pass.draw(0..band, 0..BANDS))
    }))
}
