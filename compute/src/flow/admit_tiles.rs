//! Reads every tile's flags, and gives those that have something to do their place among the strata.
//!
//! Places come from a prefix sum and not from a counter, so that the state has the same bytes on every
//! GPU, and so that the same tiles wait when there is not room for all.

use super::room;
use super::tiles::{SUBTILES, Visit};
use crate::gpu::{Declarations, ListShape, Output, Share, Work};
use crate::grid::tile_count;
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::ONE_GROUP) };

pub(super) const MODULE: Module = wgsl!("admit_tiles.wgsl").with(|_, out| {
    out.list_writer::<Visit>(FLOWING).list_writer::<u32>(STRATA);
    out.constant("RUNS_AT", RUNS_AT);
});

/// A thread for each column, and an item for each subtile's worth of them.
pub(super) const FLOWING: ListShape = ListShape { name: "flowing_columns", share: Share::Thread };
/// A thread for each stratum. Its items are the first stratum, whether tiles have room to doze, and the
/// workgroups of [`RUNS`].
pub(super) const STRATA: ListShape = ListShape { name: "flowing_strata", share: Share::Thread };
/// A thread for each run of strata.
pub(super) const RUNS: Work<PassContext> =
    Work::Indirect(STRATA.name, WorkList::ITEMS_OFFSET + 4 * RUNS_AT as u64);
const RUNS_AT: u32 = 2;

/// Declares [`STRATA`] for a pass over it, with `stratum_of(slot)`.
pub(super) fn reads(out: &mut Declarations) -> &mut Declarations {
    out.list_reader::<u32>(STRATA)
        .code("fn stratum_of(slot: u32) -> u32 { return work.items[0] + slot; }")
}

fn outputs(context: &PassContext) -> Vec<Output> {
    let PassContext { gpu, grid, .. } = context;
    let mut outputs = vec![
        Output::List(WorkList::new::<Visit>(gpu, FLOWING, tile_count(grid.size()) * SUBTILES)),
        Output::List(WorkList::new::<u32>(gpu, STRATA, RUNS_AT as usize + 3)),
    ];
    outputs.extend(room::outputs(context));
    outputs
}
