//! Edits that heat and cool. The host cuts a shape into lines of octants, and a thread takes each.

use glam::{IVec3, UVec3};

use super::field::{DEGREE, stored_of};
use super::{WRITES_HEAT, carry, survey, wake};
use crate::gpu::{Output, Work};
use crate::{Commands, Edit, GpuError, Module, Pass, PassContext, Schedule, Shape, Task, wgsl};

/// A shape whose matter is heated or cooled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeatEdit {
    /// Where. Every 2x2x2 cells share a temperature, so it can reach a cell further.
    pub shape: Shape,
    /// The shape is dragged this far, with no gaps.
    pub sweep: IVec3,
    /// What is done there.
    pub heating: Heating,
}

/// A change of temperature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heating {
    /// To so many °C.
    To(f64),
    /// By so many degrees, up or down.
    By(f64),
}

pub(super) const MODULE: Module = wgsl!("edit.wgsl").enabling(&[WRITES_HEAT]).with(|_, out| {
    out.constant("GROUP_SIZE", GROUP_SIZE);
});

/// Heat must first catch up with what has moved since its last step, or the next would undo the edit.
pub(crate) const EDIT: &[Task] = &[
    Task::Clear(wake::STIRRED.name),
    Task::Run(&wake::LIST_STIRRED),
    Task::Run(&survey::PASS),
    Task::Run(&carry::PASS),
    Task::Run(&PASS),
];

const GROUP_SIZE: u32 = 64;

const PASS: Pass = Pass {
    outputs: |PassContext { gpu, grid, .. }| {
        vec![Output::Kept("heat_edit", gpu.storage::<u32>("heat edit", words_for(grid.size())))]
    },
    ..Pass::new(
        &MODULE,
        Work::Groups(|PassContext { grid, .. }| {
            [grid.size().z.div_ceil(2 * GROUP_SIZE), grid.size().y.div_ceil(2), 1]
        }),
    )
};

fn words_for(size: UVec3) -> usize {
    2 + (size.y.div_ceil(2) * size.z.div_ceil(2)) as usize
}

impl HeatEdit {
    /// Fills the buffer that `edit.wgsl` reads.
    pub(crate) fn upload(
        &self,
        schedule: &Schedule,
        commands: &mut Commands,
    ) -> Result<(), GpuError> {
        let (kept, added) = match self.heating {
            Heating::To(celsius) => (0, stored_of(celsius)),
            Heating::By(degrees) => (1, (degrees * f64::from(DEGREE)).round() as i32),
        };
        let size = schedule.context.grid.size();
        let mut lines = vec![[u16::MAX, 0]; words_for(size) - 2];
        for (y, z, xs) in (Edit { sweep: self.sweep, ..Edit::fill(self.shape, 0) }).spans(size) {
            let [start, end] = &mut lines[(y / 2 * size.z.div_ceil(2) + z / 2) as usize];
            (*start, *end) = ((*start).min(xs.start as u16 & !1), (*end).max(xs.end as u16));
        }
        let (buffer, head) = (schedule.buffer("heat_edit")?, [kept, added.clamp(-0xffff, 0xffff)]);
        commands.upload(&buffer, 0, bytemuck::bytes_of(&head));
        commands.upload(&buffer, size_of_val(&head) as u64, bytemuck::cast_slice(&lines));
        Ok(())
    }
}
