//! The survey pass. Reads the cells of stirred pools and of cliffs, and lists the lines to spill.
//!
//! Lines run along `x` on one tick and `z` on the next. One is listed if a pool has a shore in it or
//! passes under a roof, or if a sliding powder has a cliff there. Finding those 32 cells at a time
//! leaves the spill's slow walks to the few lines that need them.

use super::wake::{POOLS, Stirred};
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<Line>(gpu, LINES, grid.row_count()))]
    },
    ..Pass::new(&MODULE, Work::List(POOLS))
};

pub(super) const MODULE: Module = wgsl!("survey.wgsl").with(|_, out| {
    out.list_reader::<Stirred>(POOLS).list_writer::<Line>(LINES);
});

pub(super) const LINES: ListShape = ListShape { name: "spill_lines", share: Share::Thread };

wgsl_struct! {
    /// A chunk's 32 cells along the tick's axis.
    pub(super) struct Line {
        /// The address of the first.
        origin: u32,
        /// Those at a shore, a mouth or a cliff.
        starts: u32,
    }
}
