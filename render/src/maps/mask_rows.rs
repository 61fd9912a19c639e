//! The pass that sorts cells into masks. Walks up each stale tile, and writes its rows' masks.
//!
//! A powder or liquid that is flying, or is falling and touches gas, is *airborne*. It is left out of the masks, so
//! that it is neither ground nor a pool, and is drawn as a grain or a drop in place of its faces.

use glam::IVec2;
use zandbak_compute::faces::Layer;
use zandbak_compute::gpu::{Output, Work};
use zandbak_compute::grid::CHUNK_SIDE;
use zandbak_compute::materials::{Finish, MaterialState};
use zandbak_compute::{Module, Pass, PassContext, Phase, READS_FLYERS, wgsl, wgsl_struct};

use super::stale;

pub(crate) const PASS: Pass =
    Pass { entry: "mask_rows", outputs, ..Pass::new(&MODULE, Work::List(stale::TILES)) };

pub(super) const MODULE: Module =
    wgsl!("mask_rows.wgsl").enabling(&[READS_FLYERS]).with(|_, out| {
        out.list_reader::<IVec2>(stale::TILES);
    });

pub(super) const KINDS: Module = wgsl!("kinds.wgsl").with(|context, out| {
    let is_massive = |state: &MaterialState| {
        !state.traits.is_see_through() && state.traits.finish != Finish::Blades
    };
    let is_clear_liquid = |state: &MaterialState| {
        let is_clear = Layer::of(state, &context.materials) == Some(Layer::Clear);
        is_clear && state.traits.phase == Phase::Liquid
    };
    out.structure::<RowMasks>().structure::<Sheet>();
    out.code(context.predicate("is_massive", is_massive));
    out.code(context.predicate("is_clear_liquid", is_clear_liquid));
    out.code(context.predicate("is_glowing", |state| state.traits.glow > 0.0));
    out.code(context.predicate("may_be_airborne", |state| {
        state.traits.phase.falls() && (is_massive(state) || is_clear_liquid(state))
    }));
});

wgsl_struct! {
    /// A bit for each cell of a row.
    struct RowMasks {
        /// Cells that block the light.
        massive: u32,
        /// Cells of see-through liquid.
        liquid: u32,
    }
}

wgsl_struct! {
    /// What is kept of the 32 rows at one `z` of a chunk.
    struct Sheet {
        /// The columns in which nothing holds up its lowest row, and the row over its highest.
        open_below: u32,
        open_above: u32,
        /// How many of its cells are airborne.
        airborne: u32,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let sheets = grid.chunk_count() * CHUNK_SIDE as usize;
    vec![
        Output::Kept("masks", gpu.storage::<RowMasks>("light masks", grid.row_count())),
        Output::Kept("sheets", gpu.storage::<Sheet>("light sheets", sheets)),
    ]
}
