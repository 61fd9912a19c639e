//! The fall pass. Walks up each awake column, drops every unsupported stack by one cell, and writes
//! a note on each row.
//!
//! Margolus blocks alone would split a falling body into full and empty layers, and could not tell
//! a cell in mid-air, which must not slide or spill, from one that has landed.

use super::note::{NOTES, Note};
use super::wake::{COLUMNS, Column};
use crate::gpu::{Output, Pass, Tuning, WgslStruct, Work, Workshop};
use crate::grid::{CHUNK_SIDE, WRITE_ROWS};
use crate::materials::PHASES;
use crate::{Part, Shader, wgsl, wgsl_constants};

pub(super) const PASS: Pass =
    Pass { constants, outputs, ..Pass::new(&SHADER, Work::List(COLUMNS)) };

const SHADER: Shader = Shader {
    label: "fall",
    parts: &[
        WRITE_ROWS,
        PHASES,
        NOTES,
        TALLY,
        Part::Struct(Column::layout),
        Part::Generated(|| COLUMNS.reader::<Column>()),
        wgsl!("fall.wgsl"),
    ],
};

/// A tally, for one `z` of a chunk, counts the cells that fell and, above them, the cells of liquid
/// that lie on or beside another.
pub(super) const TALLY: Part = wgsl_constants!(ONE_POOLED: u32 = 1 << 16);

/// A GPU needs many threads to hide its latency. A CPU pays for the seams between them, unless
/// they are far apart.
fn constants(Workshop { gpu, grid, .. }: &Workshop) -> Vec<(&'static str, f64)> {
    let is_low = grid.chunks().y <= 16;
    vec![("SEGMENTS", if gpu.tuning() == Tuning::Cpu && is_low { 2.0 } else { 8.0 })]
}

fn outputs(Workshop { gpu, grid, .. }: &Workshop) -> Vec<Output> {
    let chunks = grid.chunk_count();
    vec![
        Output::Kept("notes", gpu.storage::<Note>("row notes", grid.row_count())),
        Output::Kept("tallies", gpu.storage::<[u32; CHUNK_SIDE as usize]>("fall tallies", chunks)),
        // For each chunk, at least all that the notes on its rows hold.
        Output::Kept("chunk_holds", gpu.storage::<u32>("chunk holds", chunks)),
    ]
}
