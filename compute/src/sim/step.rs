//! The Margolus pass. Reads the list of lively blocks, and moves and reacts their cells.
//!
//! A thread takes four rows, which make sixteen 2x2x2 blocks, and the cells that shifted blocks
//! borrow from the four rows before. No other thread of its dispatch has any of them, so it needs
//! no atomics.

use glam::UVec4;

use super::clock::CLOCK;
use super::react::REACT;
use super::sift::{BLOCKS, EVEN, ODD};
use super::wake::SPILL_FLAGS;
use crate::gpu::{Output, Pass, RANDOM, Work, Workshop};
use crate::grid::WRITE_ROWS;
use crate::materials::PHASES;
use crate::{Part, Shader, wgsl};

pub(super) const IN_EVEN_CHUNKS: Pass = Pass { outputs, ..Pass::new(&SHADER, Work::List(EVEN)) };
pub(super) const IN_ODD_CHUNKS: Pass = Pass::new(&SHADER, Work::List(ODD));

const SHADER: Shader = Shader {
    label: "step",
    parts: &[
        WRITE_ROWS,
        CLOCK,
        RANDOM,
        PHASES,
        SPILL_FLAGS,
        Part::Generated(|| EVEN.reader::<UVec4>()),
        BLOCKS,
        wgsl!("layer.wgsl"),
        wgsl!("movement.wgsl"),
        REACT,
        wgsl!("step.wgsl"),
    ],
};

fn outputs(Workshop { gpu, materials, .. }: &Workshop) -> Vec<Output> {
    let table = gpu.storage_from("reaction table", &materials.reactions().nodes);
    vec![Output::Kept("reactions", table)]
}
