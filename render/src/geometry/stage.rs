//! The meshes of a view are culled and drawn in stages, each with the same passes.

use glam::UVec2;
use zandbak_compute::gpu::{ListShape, Share, WgslStruct};
use zandbak_compute::parts::MESHES;
use zandbak_compute::{Part, part, wgsl_constants, wgsl_struct};

use super::lens::LENS;
use super::plan::PLAN;

/// `stage`, and the buffers that its cull and gather passes share.
pub(super) const STAGE: Part = Part::All(&[
    LENS,
    MESHES,
    PLAN,
    Part::Struct(Pick::layout),
    wgsl_constants!(FAR_STAGE: u32 = Stage::Far as u32, CLEAR_STAGE: u32 = Stage::Clear as u32),
    part!("stage.wgsl"),
]);

/// Chunks with quads to draw.
pub(super) const PICKED: ListShape = ListShape { name: "picked_chunks", share: Share::Groups(1) };

wgsl_struct! {
    /// What a stage draws of one chunk.
    pub(super) struct Pick {
        /// A box to trace, as a patch.
        traced: UVec2,
        quads: u32,
        /// Where they go in the list.
        first: u32,
    }
}

/// Meshes that are culled and drawn together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// The nearest opaque ones, or all of them if there are few.
    Near,
    /// The other opaque ones, unless those hide them.
    Far,
    Clear,
    Shadow,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Near, Self::Far, Self::Clear, Self::Shadow];

    pub fn label(self) -> &'static str {
        match self {
            Self::Near => "draw near faces",
            Self::Far => "draw far faces",
            Self::Clear => "draw clear faces",
            Self::Shadow => "draw shadow faces",
        }
    }
}
