//! Follows lines downwind, and pairs the columns whose cells stand above the smooth surface with later
//! ones whose cells stand below it.
//!
//! Each step has other lines, from another start, so that whatever is left over finds its match in time.

use glam::UVec2;

use super::wake_dunes::LINES;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<UVec2>(gpu, PAIRS, grid.column_count().div_ceil(2)))]
    },
    ..Pass::new(&MODULE, Work::List(LINES))
};

pub(super) const MODULE: Module = wgsl!("deal.wgsl").with(|_, out| {
    out.list_reader::<u32>(LINES).list_writer::<UVec2>(PAIRS);
});

/// The numbers of a column that gives a grain, and of the one that takes it. None is in two pairs.
pub(super) const PAIRS: ListShape = ListShape { name: "dealt_pairs", share: Share::Thread };
