//! The pass that shows a debug view. Reads the visibility buffer, the G-buffer and each chunk's
//! state, and blends over `toned`, so that the frame under it does its usual work.

use zandbak_compute::{GpuError, Module, wgsl};

use crate::DebugView;
use crate::common::whole_screen;
use crate::pass::{Recorder, Setup};
use crate::pipeline::{Attachments, Descriptor, covered};
use crate::textures::SHOWN_FORMAT;

pub(super) const MODULE: Module = wgsl!("inspect.wgsl").with(|context, out| {
    whole_screen(context, out);
    out.constant("VIEW_AWAKE", DebugView::Awake as u32)
        .constant("VIEW_REMESHED", DebugView::Remeshed as u32)
        .constant("VIEW_HEAT", DebugView::Heat as u32)
        .constant("VIEW_LOD", DebugView::Lod as u32)
        .constant("VIEW_QUADS", DebugView::Quads as u32)
        .constant("VIEW_NORMALS", DebugView::Normals as u32);
});

pub(crate) fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let descriptor = Descriptor::screen("show_debug_view").to(covered(SHOWN_FORMAT));
    let pipeline = setup.pipeline(&MODULE, descriptor)?;
    Ok(Box::new(move |commands, frame| match frame.scene.debug {
        DebugView::Picture => Ok(()),
        _ => pipeline.cover(
            commands,
            frame.bindings,
            Attachments::kept([frame.targets.toned.view()]),
        ),
    }))
}
