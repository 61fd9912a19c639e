//! The Margolus pass. Reads and writes the 2x2x2 blocks of awake chunks, and lists those that may react.
//!
//! Within a block, gases drift, heavy cells sink through lighter fluids, and cells that are held up
//! slide. A thread walks four rows along a run and carries the cells that a shifted block borrows
//! from the rows before, so it needs no atomics. A block belongs to the chunk of its high corner.

use super::clock::CLOCK;
use super::fall::Fall;
use super::wake::{RUNS, Run, Wake};
use super::{PHASES, Setup};
use crate::gpu::{ListShape, RANDOM, WgslStruct};
use crate::grid::{CHUNK_ROWS, WRITE_ROWS};
use crate::materials::Pile;
use crate::{
    Commands, GpuError, Kernel, Materials, Part, Phase, Shader, WorkList, wgsl, wgsl_struct,
};

pub(super) const SHADER: Shader = Shader {
    label: "step",
    parts: &[
        WRITE_ROWS,
        CLOCK,
        RANDOM,
        PHASES,
        Part::ForMaterials(habits),
        Part::ForMaterials(may_react),
        Part::Struct(Run::layout),
        Part::Struct(Blocks::layout),
        Part::Generated(|| RUNS.reader::<Run>() + &REACTIVE.writer::<Blocks>()),
        wgsl!("layer.wgsl"),
        wgsl!("movement.wgsl"),
        wgsl!("step.wgsl"),
    ],
};

pub(super) const REACTIVE: ListShape =
    ListShape { name: "reactive_blocks", binding: 5, items_per_group: 256, groups_y: 1 };

wgsl_struct! {
    /// Some of sixteen blocks along `x`.
    pub(super) struct Blocks {
        /// The low corner of the first, whose `x` may be -1.
        origin: glam::IVec3,
        /// Bit `2n` is set for block `n`.
        mask: u32,
    }
}

fn habits(materials: &Materials) -> String {
    let piles = |name, pile| {
        materials
            .predicate(name, |form| form.traits.phase == Phase::Powder && form.traits.pile == pile)
    };
    let drifts =
        materials.predicate("drifts", |form| form.traits.phase == Phase::Gas && form.traits.drifts);
    [piles("is_steep", Pile::Steep), piles("stacks", Pile::Stack), drifts].concat()
}

/// WGSL for the mask of the blocks that hold an unstable cell, or both partners of some rule.
fn may_react(materials: &Materials) -> String {
    let reactions = materials.reactions();
    let mut functions = String::new();
    let mut block_holds = |name: String, codes| {
        functions += &materials.predicate_of(&name, codes);
        format!(
            "whole_blocks({name}(low.near) | {name}(low.far) | {name}(high.near) | {name}(high.far))"
        )
    };
    let mut tests = vec![block_holds("is_unstable".into(), reactions.unstable)];
    for (at, &(first, second)) in reactions.partners.iter().enumerate() {
        tests.push(format!(
            "({} & {})",
            block_holds(format!("is_first_{at}"), first),
            block_holds(format!("is_second_{at}"), second)
        ));
    }
    format!(
        "{functions}fn may_react(low: Layer, high: Layer) -> u32 {{\n    return {};\n}}\n",
        tests.join("\n        | ")
    )
}

pub(super) struct Step {
    pub reactive: WorkList,
    runs: WorkList,
    kernel: Kernel,
}

impl Step {
    pub fn new(setup: &Setup, wake: &Wake, fall: &Fall) -> Result<Self, GpuError> {
        let reactive =
            WorkList::new::<Blocks>(setup.gpu, REACTIVE, setup.grid.chunk_count() * CHUNK_ROWS / 4);
        let kernel = setup.kernel(
            &SHADER,
            &[wake.runs.binding(), reactive.binding(), ("fell", fall.fell.binding())],
        )?;
        Ok(Self { reactive, runs: wake.runs.clone(), kernel })
    }

    pub fn clear(&self, commands: &mut Commands) {
        self.reactive.clear(commands);
    }

    pub fn run(&self, commands: &mut Commands) {
        self.kernel.dispatch_over(commands, &self.runs);
    }
}
