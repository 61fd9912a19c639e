//! Reads the new strata and their neighbours. Writes their windows, and the state that the substeps
//! start from, and lists the gaps that have several liquids and the strata that may spill.

use super::admit_tiles::{STRATA, reads};
use super::strata::capacity;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        let list = |shape, length| Output::List(WorkList::new::<u32>(gpu, shape, length));
        vec![list(LAYERED, capacity(grid.size()) / 2), list(LIPS, capacity(grid.size()))]
    },
    ..Pass::new(&MODULE, Work::List(STRATA))
};

pub(super) const MODULE: Module = wgsl!("link_strata.wgsl").with(|_, out| {
    reads(out, STRATA).list_writer::<u32>(LAYERED).list_writer::<u32>(LIPS);
});

/// Each is the heaviest stratum of its gap.
pub(super) const LAYERED: ListShape = ListShape { name: "layered_gaps", share: Share::Thread };
/// Strata that have liquid, and a window over a drop or no floor.
pub(super) const LIPS: ListShape = ListShape { name: "lips", share: Share::Thread };
