//! The downsample pass. Reads the cells of dirty chunks, and writes their rows' masks, their blocks of
//! fine and coarse matter, and their summaries, so that each cell is read once for all of those.

use glam::{UVec2, UVec3};
use zandbak_compute::faces::Layer;
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::materials::Finish;
use zandbak_compute::{Module, Pass, PassContext, Phase, wgsl, wgsl_struct};

use super::dirty;

pub(crate) const PASS: Pass =
    Pass { entry: "downsample_chunks", outputs, ..Pass::new(&MODULE, Work::List(dirty::CHUNKS)) };

pub(super) const MODULE: Module = wgsl!("downsample.wgsl").with(|context, out| {
    out.structure::<RowMasks>().structure::<ChunkSummary>().list_reader::<u32>(dirty::CHUNKS);
    out.code(context.predicate("is_massive", |state| {
        !state.traits.is_see_through() && state.traits.finish != Finish::Blades
    }));
    out.code(context.predicate("is_clear_liquid", |state| {
        let is_clear = Layer::of(state, &context.materials) == Some(Layer::Clear);
        is_clear && state.traits.phase == Phase::Liquid
    }));
    out.code(context.predicate("is_visible_gas", |state| {
        state.traits.phase == Phase::Gas && state.traits.opacity + state.traits.glow > 0.0
    }));
    out.code(context.predicate("is_glowing", |state| state.traits.glow > 0.0));
});

wgsl_struct! {
    /// A bit for each cell of a row.
    struct RowMasks {
        /// Cells that block the light.
        massive: u32,
        /// Cells of see-through liquid.
        liquid: u32,
        glowing: u32,
    }
}

wgsl_struct! {
    /// What a chunk holds.
    struct ChunkSummary {
        /// The `x`, `y` and `z` that hold gas, as masks.
        gas: UVec3,
        had_gas: u32,
        /// A bit for each beam of 32x4x4 cells, `z` fastest, that has a cell in the clear layer.
        clear_beams: UVec2,
        /// Whether any cell glows, and whether one did a frame ago.
        glows: u32,
        glowed: u32,
        is_mapped: u32,
        /// Whether its light probes have been placed since it last changed.
        has_probes: u32,
        padding: UVec2,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    vec![
        Output::Kept("masks", gpu.storage::<RowMasks>("light masks", grid.row_count())),
        Output::Kept(
            "summaries",
            gpu.storage::<ChunkSummary>("light summaries", grid.chunk_count()),
        ),
    ]
}
