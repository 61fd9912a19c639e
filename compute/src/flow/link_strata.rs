//! Reads the new strata and their neighbours. Writes their windows, and the state that the substeps
//! start from, and lists the gaps that have several liquids.

use super::admit_tiles::STRATA;
use super::strata::capacity;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::List(WorkList::new::<u32>(gpu, LAYERED, capacity(grid.size()) / 2))]
    },
    ..Pass::new(&MODULE, Work::List(STRATA))
};

pub(super) const MODULE: Module = wgsl!("link_strata.wgsl").with(|_, out| {
    out.list_reader::<u32>(STRATA).list_writer::<u32>(LAYERED);
});

/// Each is the heaviest stratum of its gap.
pub(super) const LAYERED: ListShape = ListShape { name: "layered_gaps", share: Share::Thread };
