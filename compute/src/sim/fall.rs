//! The fall pass. Walks up each awake column, drops what is unsupported at its patch's speed, and
//! writes each row's flags.
//!
//! Margolus blocks alone would split a falling body into full and empty layers, and could not tell
//! a cell in mid-air, which must not slide, from one that has landed.

use super::row_flags::RowFlags;
use super::speeds::WRITES_SPEEDS;
use super::wake::{COLUMNS, Column};
use crate::flight::READS_FLYERS;
use crate::gpu::{Output, Tuning, Work};
use crate::grid::{BAND, CHUNK_SIDE, WRITES_ROWS};
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(COLUMNS)) };

pub(super) const MODULE: Module = wgsl!("fall.wgsl")
    .enabling(&[WRITES_ROWS, WRITES_SPEEDS, READS_FLYERS])
    .with(|context, out| {
        out.list_reader::<Column>(COLUMNS).constant("SEGMENTS", segments(context));
    });

/// A GPU needs many threads to hide its latency. A CPU only pays for the seams between them, but
/// lavapipe limits the turns of a thread's loops.
fn segments(context: &PassContext) -> u32 {
    let is_low = context.grid.chunks().y <= 64;
    if context.tuning == Tuning::Cpu && is_low { 1 } else { 8 }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let chunks_and_bands = grid.chunk_count() * (1 + CHUNK_SIDE / BAND) as usize;
    vec![
        Output::Kept("row_flags", gpu.storage::<RowFlags>("row flags", grid.row_count())),
        Output::Kept("chunk_holds", gpu.storage::<u32>("chunk holds", chunks_and_bands)),
    ]
}
