//! Reads the lines that meet a cliff and the cells around them, and proposes swaps. Nothing is written
//! to the grid until the swap pass.

use super::find_cliffs::{LINES, Line};
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(LINES)) };

pub(super) const MODULE: Module = wgsl!("plan_slumps.wgsl").with(|_, out| {
    out.list_reader::<Line>(LINES).list_writer::<Swap>(SWAPS);
});

pub(super) const SWAPS: ListShape = ListShape { name: "proposed_swaps", share: Share::Thread };

/// Part of the rules, like the hash that picks a slot: it depends on nothing about the world.
const CLAIM_SLOTS: usize = 1 << 15;

wgsl_struct! {
    /// Cells from the top of a column of powder, and the lighter ones that they change places with.
    pub(super) struct Swap {
        /// The `number_of` the highest.
        donor: u32,
        /// That of the first of the others, which lie along the tick's axis.
        receiver: u32,
        /// How many there are, signed by their direction.
        length: i32,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    vec![
        // A line proposes at most one.
        Output::List(WorkList::new::<Swap>(gpu, SWAPS, grid.row_count())),
        Output::Scratch("claims", gpu.storage::<u32>("swap claims", CLAIM_SLOTS)),
    ]
}
