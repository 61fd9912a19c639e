//! The press pass. Reads a list of shoves, and swaps a grain with a fluid cell for each. Some are kicked up.
//!
//! One thread takes the shoves in order, so no result depends on a race. A step of a beest is a few
//! dozen of them.

use glam::{IVec2, IVec3};

use crate::gpu::{Output, Work};
use crate::grid::WRITES_CELLS;
use crate::{
    Buffer, Commands, GpuError, Module, Pass, PassContext, Schedule, Task, wgsl, wgsl_struct,
};

pub(super) const MODULE: Module = wgsl!("press.wgsl").enabling(&[WRITES_CELLS]).with(|_, out| {
    out.structure::<Listed>();
});

const PASS: Pass = Pass {
    entry: "press_footprints",
    outputs: |PassContext { gpu, .. }| {
        vec![Output::Kept("shoves", gpu.storage::<Listed>("shoves", SHOVES_AT_ONCE))]
    },
    ..Pass::new(&MODULE, Work::Asked)
};

/// This keeps the one thread's loops well short of where lavapipe silently ends them.
const SHOVES_AT_ONCE: usize = 256;

/// Pushes one grain of powder aside, over the surface.
#[derive(Clone, Copy, Debug)]
pub struct Shove {
    /// The grain is the top one of this column, if that is this cell or one of the next four up.
    pub from: IVec3,
    /// How far it goes along `x` and `z`, unless something stops it sooner. At most 64 in all.
    pub by: IVec2,
}

wgsl_struct! {
    struct Listed {
        lowest: IVec3,
        is_last: u32,
        by: IVec2,
        padding: IVec2,
    }
}

/// Makes footprints, without making or losing a cell.
pub struct Press {
    shoves: Buffer,
    schedule: Schedule,
}

impl Press {
    /// Compiles the pass, for the [`crate::Simulation::passes`] of a world.
    pub fn new(context: &PassContext) -> Result<Self, GpuError> {
        let schedule = Schedule::new(context.clone(), &[Task::Run(&PASS)])?;
        Ok(Self { shoves: schedule.buffer("shoves")?, schedule })
    }

    /// Records the shoves, in order.
    pub fn run(&self, commands: &mut Commands, shoves: &[Shove]) {
        for part in shoves.chunks(SHOVES_AT_ONCE) {
            let list = (1..).zip(part).map(|(count, shove)| Listed {
                lowest: shove.from,
                is_last: (count == part.len()).into(),
                by: shove.by,
                padding: IVec2::ZERO,
            });
            commands.upload(&self.shoves, 0, bytemuck::cast_slice(&list.collect::<Vec<_>>()));
            self.schedule.dispatch(commands, [1, 1, 1]);
        }
    }
}
