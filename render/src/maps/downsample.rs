//! The downsample pass. Reads the cells and masks of dirty chunks, and writes their blocks of fine and
//! coarse matter, and their summaries.

use glam::{UVec2, UVec3};
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::{Module, Pass, PassContext, Phase, wgsl, wgsl_struct};

use super::dirty;

pub(crate) const PASS: Pass =
    Pass { entry: "downsample_chunks", outputs, ..Pass::new(&MODULE, Work::List(dirty::CHUNKS)) };

pub(super) const MODULE: Module = wgsl!("downsample.wgsl").with(|context, out| {
    out.structure::<ChunkSummary>().list_reader::<u32>(dirty::CHUNKS);
    out.code(context.predicate("is_visible_gas", |state| {
        state.traits.phase == Phase::Gas && state.traits.opacity + state.traits.glow > 0.0
    }));
});

wgsl_struct! {
    /// What a chunk holds.
    struct ChunkSummary {
        /// The `x`, `y` and `z` that hold gas, as masks.
        gas: UVec3,
        had_gas: u32,
        /// A bit for each beam of 32x4x4 cells, `z` fastest, that has a cell in the clear layer,
        /// and the same for the solid one. Airborne cells do not count.
        clear_beams: UVec2,
        solid_beams: UVec2,
        /// Whether any cell glows, and whether one did a frame ago.
        glows: u32,
        glowed: u32,
        /// Whether its light probes have been placed since it last changed.
        has_probes: u32,
        airborne: u32,
        /// The `y` that hold see-through liquid, as a mask.
        liquid_layers: u32,
        /// Whether it holds any liquid, and whether it did a frame ago.
        is_wet: u32,
        was_wet: u32,
        padding: u32,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let summaries = gpu.storage::<ChunkSummary>("light summaries", grid.chunk_count());
    vec![Output::Kept("summaries", summaries)]
}
