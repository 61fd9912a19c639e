//! Reads the rows of stale chunks, and writes the phases of their cells by column.
//!
//! Flow asks questions about columns, and the grid is in rows. Two bits a cell, turned on end, let a
//! thread find a column's floors and roofs 32 cells at a time.

use glam::IVec3;

use super::tiles::TILE_COLUMNS;
use super::wake_tiles::STALE;
use crate::flight::READS_FLYERS;
use crate::gpu::{Output, Work};
use crate::{Module, Pass, PassContext, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::Kept(
            "phase_chunks",
            gpu.storage::<PhaseChunk>("phase chunks", grid.chunk_count()),
        )]
    },
    ..Pass::new(&MODULE, Work::List(STALE))
};

pub(super) const MODULE: Module =
    wgsl!("transpose_phases.wgsl").enabling(&[READS_FLYERS]).with(|_, out| {
        out.list_reader::<IVec3>(STALE);
    });

/// For the passes that read them.
pub(super) const MASKS: Module = wgsl!("phase_masks.wgsl").with(|_, out| {
    out.structure::<Summary>().structure::<PhaseChunk>();
});

/// The `@if` flag of the pass that amends them.
pub(super) const WRITES_PHASES: &str = "writes_phases";

wgsl_struct! {
    struct Summary {
        /// Its liquids, those in rows where some has landed, and the subtiles that those are in.
        liquids: u32,
        pooled: u32,
        pools: u32,
        /// The subtiles that have a gas other than air, or a cell in flight, which counts as one.
        other_gases: u32,
        /// About how many of its cells are falling.
        loose: u32,
        /// If it has several liquids, a hash of which is where.
        mixture: u32,
        /// How many of its cells are not gas.
        matter: u32,
        /// About how many of its cells are solid where neither the one under nor the one before is, or the
        /// reverse. Noise has one for each gap, and floors and walls have next to none.
        corners: u32,
    }
}

wgsl_struct! {
    struct PhaseChunk {
        summary: Summary,
        /// For the lower and the upper half of each column: a bit for each cell that is firm, a powder
        /// or a solid, and then one for each that is dense, a liquid or a solid.
        columns: [[u32; 2]; TILE_COLUMNS as usize],
    }
}
