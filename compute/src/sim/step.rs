//! The Margolus pass. Reads the list of lively blocks, and moves and reacts their cells.
//!
//! A thread takes four rows, which make sixteen 2x2x2 blocks, and the cells that shifted blocks
//! borrow from the four rows before. No other thread of its dispatch has any of them, so it needs
//! no atomics.

use super::PHASES;
use super::clock::CLOCK;
use super::react::REACT;
use super::sift::{BLOCK_ITEMS, BLOCKS, Sift};
use super::wake::{SPILL_FLAGS, Wake};
use crate::gpu::{RANDOM, Workshop};
use crate::grid::WRITE_ROWS;
use crate::{Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl};

pub(super) const SHADER: Shader = Shader {
    label: "step",
    parts: &[
        WRITE_ROWS,
        CLOCK,
        RANDOM,
        PHASES,
        SPILL_FLAGS,
        Part::Generated(|| BLOCKS.reader::<glam::UVec4>()),
        BLOCK_ITEMS,
        wgsl!("layer.wgsl"),
        wgsl!("movement.wgsl"),
        REACT,
        wgsl!("step.wgsl"),
    ],
};

pub(super) struct Step {
    turns: Vec<(Kernel, WorkList)>,
    /// Held so that it counts as memory in use.
    _reactions: Buffer,
}

impl Step {
    pub fn new(shop: &Workshop, wake: &Wake, sift: &Sift) -> Result<Self, GpuError> {
        let reactions = shop.gpu.storage_from("reaction table", &shop.materials.reactions().nodes);
        let turn = |list: &WorkList| {
            let own = [
                (BLOCKS.name, list.buffer.binding()),
                ("spill_flags", wake.spill_flags.binding()),
                ("reactions", reactions.binding()),
            ];
            Ok((shop.kernel(&SHADER, "main", &own)?, list.clone()))
        };
        let turns = sift.lively.iter().map(turn).collect::<Result<_, GpuError>>()?;
        Ok(Self { turns, _reactions: reactions })
    }

    pub fn run(&self, commands: &mut Commands) {
        self.turns.iter().for_each(|(kernel, list)| kernel.dispatch_over(commands, list));
    }
}
