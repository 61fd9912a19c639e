//! The swap pass. Reads the swaps that the spill proposed, and makes those that won both their cells.

use super::clock::CLOCK;
use super::spill::{CLAIMS, SWAPS, Swap};
use crate::gpu::{Pass, RANDOM, WgslStruct, Work};
use crate::grid::WRITE_CELLS;
use crate::{Part, Shader, wgsl};

pub(super) const PASS: Pass = Pass::new(&SHADER, Work::List(SWAPS));

const SHADER: Shader = Shader {
    label: "swap",
    parts: &[
        WRITE_CELLS,
        CLOCK,
        RANDOM,
        CLAIMS,
        Part::Struct(Swap::layout),
        Part::Generated(|| SWAPS.reader::<Swap>()),
        wgsl!("swap.wgsl"),
    ],
};
