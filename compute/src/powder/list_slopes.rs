//! Reads the row flags of the chunks that woke, and lists the rows in which loose powder may lie open.

use glam::IVec4;

use super::wake_slopes::CHUNKS;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<u32>(gpu, ROWS, grid.row_count()))]
    },
    ..Pass::new(&MODULE, Work::List(CHUNKS))
};

pub(super) const MODULE: Module = wgsl!("list_slopes.wgsl").with(|_, out| {
    out.list_reader::<IVec4>(CHUNKS).list_writer::<u32>(ROWS);
});

/// By their index, and the flag `NEAR_BARRIER`.
pub(super) const ROWS: ListShape = ListShape { name: "sloping_rows", share: Share::Thread };
