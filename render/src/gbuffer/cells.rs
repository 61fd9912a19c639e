//! The G-buffer pass of cells. Reads the visibility buffer, the cells and the maps, and starts
//! the G-buffer, so that each pixel is textured once however many faces lie behind it.
//!
//! Most pixels show the face that they hit. Those that may see past it, between leaves, through an airborne
//! cell or over a smoothed outline, are left to a second and dearer draw. A third then sets the depth.

use wgpu::CompareFunction::{Always, Less};
use zandbak_compute::materials::Finish;
use zandbak_compute::{GpuError, Module, wgsl};

use super::{attachments, with_targets};
use crate::common::whole_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor};

pub(super) const MODULE: Module = wgsl!("cells.wgsl").with(whole_screen);

pub(super) const LEAVES: Module = wgsl!("leaves.wgsl").with(|context, out| {
    out.code(context.predicate("is_leafy", |state| {
        let traits = &state.traits;
        traits.finish == Finish::Blades && !traits.is_see_through() && traits.glow == 0.0
    }));
});

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let shading = |descriptor| setup.pipeline(&MODULE, with_targets(descriptor));
    // It leaves a depth of 0 where it has drawn, which keeps the second draw from those pixels.
    let faces = shading(Descriptor::screen("draw_cells").writing(Less))?;
    let past_faces = shading(Descriptor::screen("draw_past_faces").testing(Less))?;
    let depth = setup.pipeline(&MODULE, Descriptor::screen("set_depth").writing(Always))?;
    Ok(Box::new(move |commands, frame| {
        let cleared = Attachments::cleared(frame.targets.gbuffer_views()).with_depth(frame.depth());
        faces.cover(commands, frame.bindings, cleared)?;
        past_faces.cover(commands, frame.bindings, attachments(frame))?;
        depth.cover(commands, frame.bindings, Attachments::default().with_depth(frame.depth()))
    }))
}
