//! The spill pass. Reads the surveyed lines and the cells around them, and proposes swaps.
//!
//! Liquid that only moved to its neighbours would level by diffusion, and never rest. Here a thread
//! for each line follows the material, as far as it goes, to a cell that can move down. Nothing is
//! written to the grid until the swap pass.

use super::survey::{LINES, Line};
use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, WorkList, wgsl, wgsl_struct};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(LINES)) };

pub(super) const MODULE: Module = wgsl!("spill.wgsl").with(|_, out| {
    out.list_reader::<Line>(LINES).list_writer::<Swap>(SWAPS);
});

pub(super) const SWAPS: ListShape = ListShape { name: "proposed_swaps", share: Share::Thread };

wgsl_struct! {
    /// Cells from the top of a column of liquid, and the lighter ones that they change places with.
    pub(super) struct Swap {
        /// The address of the highest.
        donor: u32,
        /// The address of the first of the others, which lie along the tick's axis.
        receiver: u32,
        /// How many there are, signed by their direction.
        length: i32,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    // The table's size shapes the results, so it depends on nothing but the world's.
    let claim_slots = (grid.chunk_count() * 32).next_power_of_two().max(16_384);
    vec![
        // A line proposes at most one.
        Output::List(WorkList::new::<Swap>(gpu, SWAPS, grid.row_count())),
        Output::Scratch("claims", gpu.storage::<u32>("swap claims", claim_slots)),
    ]
}
