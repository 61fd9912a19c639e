//! The passes that spread the light of what glows. They read the probes and their runs, and write
//! the light and its direction in each block.
//!
//! The light is blurred along each axis in turn, ever more widely, and the sum of those blurs falls
//! off about as the square of distance. A blur stops where two probes cannot see each other, so
//! light turns corners but passes no wall, and a hundred fires cost what one does.

use glam::Vec4;
use zandbak_compute::gpu::Output;
use zandbak_compute::{Module, Pass, PassContext, Task, wgsl};

use super::lists::FOR_EACH_PROBE;
use super::{GROUP_SIZE, probe_count};

pub(crate) const SPREAD: Task = Task::All(&[
    Task::Run(&Pass { outputs, ..step("emit_lamplight", &[("blurred", "even_lamplight")]) }),
    Task::Repeat(|_| 3 * LEVELS / 2, &[Task::Run(&FROM_EVEN), Task::Run(&FROM_ODD)]),
    Task::Run(&step("map_lamplight", &[])),
]);

const FROM_EVEN: Pass =
    step("spread_lamplight", &[("source", "even_lamplight"), ("blurred", "odd_lamplight")]);
const FROM_ODD: Pass =
    step("spread_lamplight", &[("source", "odd_lamplight"), ("blurred", "even_lamplight")]);

pub(super) const MODULE: Module = wgsl!("lamps.wgsl").with(|_, out| {
    out.constant("GROUP_SIZE", GROUP_SIZE);
});

/// Each is a blur along all three axes, twice as wide as the last.
const LEVELS: u32 = 4;

const fn step(entry: &'static str, aliases: &'static [(&'static str, &'static str)]) -> Pass {
    Pass { entry, aliases, ..Pass::new(&MODULE, FOR_EACH_PROBE) }
}

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let buffer = |name: &'static str| {
        Output::Kept(name, gpu.storage::<Vec4>(&name.replace('_', " "), probe_count(grid)))
    };
    ["even_lamplight", "odd_lamplight", "total_lamplight"].map(buffer).into()
}
