//! The second pass. Reads the listed chunks, and writes how many cells each class has.
//!
//! It keeps every chunk's own counts, so that the totals are corrected and never summed afresh.

use super::stale::STALE;
use crate::gpu::{Output, Work};
use crate::{Grid, Module, Pass, PassContext, wgsl};

pub(super) const PASS: Pass = Pass {
    entry: "count_cells",
    outputs: |PassContext { gpu, grid, .. }| {
        let by_chunk = gpu.storage::<u32>("census by chunk", tallies(grid) * grid.chunk_count());
        let totals = gpu.storage::<u32>("census totals", tallies(grid));
        vec![Output::Kept("totals", totals), Output::Kept("by_chunk", by_chunk)]
    },
    ..Pass::new(&MODULE, Work::List(STALE))
};

pub(super) const MODULE: Module = wgsl!("tally.wgsl").with(|context, out| {
    out.list_reader::<u32>(STALE)
        .constant("TALLIES", tallies(&context.grid) as u32)
        .constant("THREADS", context.tuning.lanes());
});

/// One for each class, and one for the cells past the world's edge.
fn tallies(grid: &Grid) -> usize {
    1 << grid.palette().class_planes()
}
