//! The Margolus pass. Reads the list of lively blocks, and moves and reacts their cells.
//!
//! A thread takes four rows, which make sixteen 2x2x2 blocks, and the cells that shifted blocks
//! borrow from the four rows before. No other thread of its dispatch has any of them, so it needs
//! no atomics. `step.wgsl` has a diagram.

use glam::UVec4;

use super::compact::{EVEN, ODD};
use crate::gpu::{Output, Work};
use crate::grid::WRITES_ROWS;
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const IN_EVEN_CHUNKS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(EVEN)) };
pub(super) const IN_ODD_CHUNKS: Pass = Pass::new(&MODULE, Work::List(ODD));

pub(super) const MODULE: Module = wgsl!("step.wgsl").enabling(&[WRITES_ROWS]).with(|_, out| {
    out.list_reader::<UVec4>(EVEN);
});

fn outputs(PassContext { gpu, reactions, .. }: &PassContext) -> Vec<Output> {
    let table = gpu.storage_from("reaction table", &reactions.nodes);
    vec![Output::Kept("reactions", table)]
}
