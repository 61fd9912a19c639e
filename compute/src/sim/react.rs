//! The reaction pass. Reads the blocks that the step listed, and changes the cells that react.
//!
//! It is a dispatch of its own because lavapipe pays for branches that no thread takes, and its
//! cost follows the blocks in which partners meet.

use super::Setup;
use super::clock::CLOCK;
use super::step::{Blocks, REACTIVE, Step};
use crate::gpu::{RANDOM, WgslStruct};
use crate::grid::WRITE_CELLS;
use crate::materials::{Outcome, ReactionTable};
use crate::{Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl, wgsl_constants};

pub(super) const SHADER: Shader = Shader {
    label: "react",
    parts: &[
        WRITE_CELLS,
        CLOCK,
        RANDOM,
        Part::Struct(Blocks::layout),
        Part::Struct(Outcome::layout),
        Part::Generated(|| REACTIVE.reader::<Blocks>()),
        wgsl_constants!(
            GROUP_SIZE: u32 = REACTIVE.items_per_group,
            STACKED: u32 = ReactionTable::STACKED,
            BESIDE: u32 = ReactionTable::BESIDE,
            ALONE: u32 = ReactionTable::ALONE,
            UNCHANGED: u32 = ReactionTable::UNCHANGED,
            TAKES_SHADE: u32 = ReactionTable::TAKES_SHADE,
        ),
        wgsl!("react.wgsl"),
    ],
};

pub(super) struct React {
    blocks: WorkList,
    kernel: Kernel,
    _tables: [Buffer; 2],
}

impl React {
    pub fn new(setup: &Setup, step: &Step) -> Result<Self, GpuError> {
        let table = setup.materials.reactions();
        let entries = setup.gpu.storage_from("reaction table", &table.entries);
        let outcomes = setup.gpu.storage_from("reaction outcomes", &table.outcomes);
        let bindings = [
            step.reactive.binding(),
            ("reactions", entries.binding()),
            ("outcomes", outcomes.binding()),
        ];
        let kernel = setup.kernel(&SHADER, &bindings)?;
        Ok(Self { blocks: step.reactive.clone(), kernel, _tables: [entries, outcomes] })
    }

    pub fn run(&self, commands: &mut Commands) {
        self.kernel.dispatch_over(commands, &self.blocks);
    }
}
