//! Reads every tile's flags, and gives those that have something to do their place among the strata.
//!
//! Places come from a prefix sum and not from a counter, so that the state has the same bytes on every
//! GPU, and so that the same tiles wait when there is not room for all.

use std::mem::offset_of;

use super::room;
use super::tiles::{SUBTILES, Visit};
use crate::gpu::{Declarations, ListShape, Output, Share, Work};
use crate::grid::tile_count;
use crate::{Module, Pass, PassContext, WorkList, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::ONE_GROUP) };

pub(super) const MODULE: Module = wgsl!("admit_tiles.wgsl").with(|_, out| {
    out.list_writer::<Visit>(FLOWING).list_writer::<Admitted>(STRATA);
});

/// A thread for each column, and an item for each subtile's worth of them.
pub(super) const FLOWING: ListShape = ListShape { name: "flowing_columns", share: Share::Thread };
/// A thread for each stratum. Its one item is [`Admitted`].
pub(super) const STRATA: ListShape = ListShape { name: "flowing_strata", share: Share::Thread };
/// A thread for each run of strata.
pub(super) const RUNS: Work<PassContext> =
    Work::Indirect(STRATA.name, WorkList::ITEMS_OFFSET + offset_of!(Admitted, runs) as u64);

wgsl_struct! {
    /// The strata of a step.
    struct Admitted {
        first: u32,
        /// How many steps came before this one.
        step: u32,
        /// 1 if tiles have room to doze.
        may_doze: u32,
        /// The workgroups of [`RUNS`].
        runs: [u32; 3],
    }
}

/// Declares [`STRATA`] for a pass over it, with `stratum_of(slot)`.
pub(super) fn reads(out: &mut Declarations) -> &mut Declarations {
    out.list_reader::<Admitted>(STRATA)
        .code("fn stratum_of(slot: u32) -> u32 { return work.items[0].first + slot; }")
}

fn outputs(context: &PassContext) -> Vec<Output> {
    let PassContext { gpu, grid, .. } = context;
    let mut outputs = vec![
        Output::List(WorkList::new::<Visit>(gpu, FLOWING, tile_count(grid.size()) * SUBTILES)),
        Output::List(WorkList::new::<Admitted>(gpu, STRATA, 1)),
    ];
    outputs.extend(room::outputs(context));
    outputs
}
