//! The shadows of rods. Reads `rods`, and adds to `shadow_map`. To the sun a rod is a ribbon that
//! faces it, which needs no fragment shader.

use wgpu::CompareFunction::Less;
use zandbak_compute::{GpuError, Module, wgsl};

use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor};

pub(super) const MODULE: Module = wgsl!("rods.wgsl");

const RIBBON_VERTICES: u32 = 4;

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let pipeline = setup.pipeline(&MODULE, Descriptor::strips("rod_shadow").writing(Less))?;
    Ok(Box::new(move |commands, frame| {
        let attachments = Attachments::default().with_depth(frame.targets.shadow_map.view());
        frame.setup.common.rods.draw(
            commands,
            &pipeline,
            frame.bindings,
            attachments,
            RIBBON_VERTICES,
        )
    }))
}
