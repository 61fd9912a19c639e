//! The culling passes, once for each stage. They read the projected meshes, the plan and the Hi-Z, keep
//! the stage's meshes that are not hidden, and write the list of boxes, each mesh's place in the
//! list of quads, and the arguments of the two draws.
//!
//! The lists are in the order of the chunks, whichever thread runs first, because the earlier of
//! two faces at the same depth keeps the pixel.

use glam::UVec2;
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::{Module, Pass, PassContext, wgsl, wgsl_struct};

use super::GROUP_SIZE;
use super::quads::BATCH_QUADS;
use super::stage::{ChunkDraw, DRAWN_CHUNKS, Stage};
use crate::pass::arguments;

pub(super) const CULL: Pass = Pass { entry: "cull_meshes", outputs, ..ARRANGE };
pub(super) const ARRANGE: Pass = Pass {
    entry: "arrange_draws",
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE)))
};

pub(super) const MODULE: Module = wgsl!("cull.wgsl").with(|_, out| {
    out.structure::<Draws>()
        .list_writer::<u32>(DRAWN_CHUNKS)
        .constant("BATCH_QUADS", BATCH_QUADS)
        .constant("GROUP_SIZE", GROUP_SIZE);
});

wgsl_struct! {
    /// A stage's indirect arguments.
    pub(super) struct Draws {
        /// An instance is a batch of quads.
        pub quads: [u32; 5],
        /// An instance is a box.
        pub boxes: [u32; 4],
        /// How many quads were listed.
        pub listed: u32,
    }
}

impl Draws {
    /// Counts a box as its six sides.
    pub fn quads_drawn(&self) -> u64 {
        u64::from(self.listed) + 6 * u64::from(self.boxes[1])
    }
}

fn outputs(context: &PassContext) -> Vec<Output> {
    let (gpu, chunks) = (&context.gpu, context.grid.chunk_count());
    let groups = chunks.div_ceil(GROUP_SIZE as usize);
    vec![
        context.chunk_list::<u32>(DRAWN_CHUNKS),
        Output::Scratch("sums", gpu.storage::<u32>("chunk draw sums", 2 * groups)),
        Output::Kept("chunk_draws", gpu.storage::<ChunkDraw>("chunk draws", chunks)),
        Output::Kept("listed_boxes", gpu.storage::<UVec2>("listed boxes", chunks)),
        Output::Kept("draws", arguments::<Draws>(gpu, "draw arguments", Stage::COUNT)),
    ]
}
