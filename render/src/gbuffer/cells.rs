//! The G-buffer pass of cells. Reads the visibility buffer, the cells and the maps, and starts
//! the G-buffer, so that each pixel is textured once however many faces lie behind it.
//!
//! Where grass is traced leaf by leaf a ray may end past its face, so it writes the depth too.

use wgpu::CompareFunction::{Always, Less};
use zandbak_compute::materials::Finish;
use zandbak_compute::{GpuError, Module, wgsl};

use super::with_targets;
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
    let descriptor = if setup.quality.traces_leaves() {
        Descriptor::screen("draw_cells_and_leaves").writing(Always)
    } else {
        Descriptor::screen("draw_cells").testing(Less)
    };
    let pipeline = setup.pipeline(&MODULE, with_targets(descriptor))?;
    Ok(Box::new(move |commands, frame| {
        let depth = frame.depth();
        let attachments = Attachments::cleared(frame.targets.gbuffer_views()).with_depth(depth);
        pipeline.cover(commands, frame.bindings, attachments)
    }))
}
