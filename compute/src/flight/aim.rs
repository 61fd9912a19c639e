//! The aim pass. Moves each flyer's place along its parabola, bounces it off what it meets, and claims
//! the last free cell on the way. Nothing is written to the grid until the fly pass.

use glam::{UVec3, UVec4};

use super::flyers::{READS_FLYERS, capacity};
use crate::gpu::{Output, Work};
use crate::{Module, Pass, PassContext, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("aim.wgsl").enabling(&[READS_FLYERS]);

pub(super) const MOVES: Module = wgsl!("moves.wgsl").with(|_, out| {
    out.structure::<Roll>().structure::<Move>().constant("CLAIM_SLOTS", CLAIM_SLOTS);
});

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, EACH_FLYER) };

pub(super) const EACH_FLYER: Work<PassContext> = Work::Indirect("flight_roll", 0);

/// Part of the rules, like the hash that picks a slot.
const CLAIM_SLOTS: u32 = 1 << 20;

wgsl_struct! {
    pub(super) struct Roll {
        groups: UVec3,
        /// How many flyers there are. The top bit is set if the new ones have been called off.
        count: u32,
    }
}

wgsl_struct! {
    struct Move {
        /// The flyer as it is after this tick, but for its cell.
        flyer: UVec4,
        /// The `number_of` the cell that it has claimed, or else of its own.
        goal: u32,
        outcome: u32,
        /// The XOR of the two cells' codes, which is all that a swap needs.
        flips: u32,
        padding: u32,
    }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    vec![
        Output::Kept("moves", gpu.storage::<Move>("flight moves", capacity(grid.size()))),
        Output::Kept("flight_claims", gpu.storage::<u32>("flight claims", CLAIM_SLOTS as usize)),
    ]
}
