//! Reads the listed rows and the cells at the end of their hops, and lists those with a grain that has
//! room there. Of a pile at rest that is none, so it is kept apart from the dearer tests that follow.

use super::list_slopes::ROWS;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<u32>(gpu, STEEP, grid.row_count()))]
    },
    ..Pass::new(&MODULE, Work::List(ROWS))
};

pub(super) const MODULE: Module = wgsl!("probe_slopes.wgsl").with(|_, out| {
    out.list_reader::<u32>(ROWS).list_writer::<u32>(STEEP);
});

/// As they were listed.
pub(super) const STEEP: ListShape = ListShape { name: "steep_rows", share: Share::Thread };
