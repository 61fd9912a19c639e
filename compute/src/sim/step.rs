//! The Margolus pass. Reads the list of lively blocks, and moves and reacts their cells.
//!
//! A thread takes four rows, which make sixteen 2x2x2 blocks, and the cells that shifted blocks
//! borrow from the four rows before. No other thread of its dispatch has any of them, so it needs
//! no atomics.

use super::PHASES;
use super::clock::CLOCK;
use super::fall::Fall;
use super::note::Note;
use super::react::{REACT, Reactions};
use super::sift::{BLOCKS, Sift};
use super::wake::{SPILL_FLAGS, Wake};
use crate::gpu::{RANDOM, WgslStruct, Workshop};
use crate::grid::WRITE_ROWS;
use crate::{Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl};

pub(super) const SHADER: Shader = Shader {
    label: "step",
    parts: &[
        WRITE_ROWS,
        CLOCK,
        RANDOM,
        PHASES,
        Part::Struct(Note::layout),
        SPILL_FLAGS,
        Part::Generated(|| BLOCKS.reader::<glam::IVec3>()),
        wgsl!("layer.wgsl"),
        wgsl!("movement.wgsl"),
        REACT,
        wgsl!("step.wgsl"),
    ],
};

pub(super) struct Step {
    turns: Vec<(Kernel, WorkList)>,
    _reactions: Reactions,
}

impl Step {
    pub fn new(shop: &Workshop, wake: &Wake, fall: &Fall, sift: &Sift) -> Result<Self, GpuError> {
        let reactions = Reactions::new(shop);
        let turn = |list: &WorkList| {
            let own = [
                (BLOCKS.name, list.buffer.binding()),
                fall.binding(),
                ("spill_flags", wake.spill_flags.binding()),
            ];
            let bindings = [&own[..], &reactions.bindings()].concat();
            Ok((shop.kernel(&SHADER, "main", &bindings)?, list.clone()))
        };
        let turns = sift.lively.iter().map(turn).collect::<Result<_, GpuError>>()?;
        Ok(Self { turns, _reactions: reactions })
    }

    pub fn run(&self, commands: &mut Commands) {
        self.turns.iter().for_each(|(kernel, list)| kernel.dispatch_over(commands, list));
    }
}
