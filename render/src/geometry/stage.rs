//! The meshes of a view are culled and drawn in stages, each with the same passes.

use glam::UVec2;
use zandbak_compute::gpu::{ListShape, Share};
use zandbak_compute::{Module, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("stage.wgsl").with(|_, out| {
    out.structure::<ChunkDraw>()
        .constant("FAR_STAGE", Stage::Far as u32)
        .constant("CLEAR_STAGE", Stage::Clear as u32);
});

/// Chunks with quads to draw.
pub(super) const DRAWN_CHUNKS: ListShape =
    ListShape { name: "drawn_chunks", share: Share::Groups(1) };

wgsl_struct! {
    /// What a stage draws of one chunk.
    pub(super) struct ChunkDraw {
        /// A box to trace, as a world quad.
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
    pub const COUNT: usize = Self::Shadow as usize + 1;

    pub fn label(self) -> &'static str {
        match self {
            Self::Near => "draw near faces",
            Self::Far => "draw far faces",
            Self::Clear => "draw clear faces",
            Self::Shadow => "draw shadow faces",
        }
    }
}
