//! The pass that shows a debug view. Reads the visibility buffer, the coats and each chunk's
//! state, and blends over `toned`, so that the frame under it does its usual work.

use zandbak_compute::parts::CHANGES;
use zandbak_compute::{GpuError, Shader, part, wgsl_constants};

use super::NEAREST;
use crate::DebugView;
use crate::painter::{Onto, Style, covered};
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::SHOWN_FORMAT;

pub(crate) const PASS: Pass = Pass { shaders: &[&SHADER], build };

const SHADER: Shader = Shader {
    label: "inspect",
    parts: &[
        NEAREST,
        CHANGES,
        wgsl_constants!(
            VIEW_AWAKE: u32 = DebugView::Awake as u32,
            VIEW_REMESHED: u32 = DebugView::Remeshed as u32,
            VIEW_LOD: u32 = DebugView::Lod as u32,
            VIEW_QUADS: u32 = DebugView::Quads as u32,
            VIEW_NORMALS: u32 = DebugView::Normals as u32,
        ),
        part!("inspect.wgsl"),
    ],
};

fn build(setup: &Setup) -> Result<Recorder, GpuError> {
    let style = Style::screen("show_debug_view").to(covered(SHOWN_FORMAT));
    let painter = setup.painter(&SHADER, style)?;
    Ok(Box::new(move |commands, frame| match frame.scene.debug {
        DebugView::Picture => Ok(()),
        _ => painter.cover(commands, frame.bindings, Onto::kept([frame.targets.toned.view()])),
    }))
}
