//! Reads the cells of chunks with a cliff, and lists the lines that meet one.
//!
//! Finding those 32 cells at a time leaves the slow walks to the few lines that need them.

use glam::IVec3;

use super::wake_cliffs::CHUNKS;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<Line>(gpu, LINES, grid.row_count()))]
    },
    ..Pass::new(&MODULE, Work::List(CHUNKS))
};

pub(super) const MODULE: Module = wgsl!("find_cliffs.wgsl").with(|_, out| {
    out.list_reader::<IVec3>(CHUNKS).list_writer::<Line>(LINES);
});

pub(super) const LINES: ListShape = ListShape { name: "cliff_lines", share: Share::Thread };

wgsl_struct! {
    /// A chunk's 32 cells along the tick's axis.
    pub(super) struct Line {
        /// The `number_of` the first.
        origin: u32,
        /// Those in the face of a cliff.
        starts: u32,
    }
}
