//! The list of flyers and, after it in the same buffer, a mask of the cells aloft in each row.
//!
//! They share a buffer because the passes that launch have one binding to spare. Only the list is saved.

use glam::{DVec3, IVec3, UVec3, UVec4};

use crate::gpu::Work;
use crate::grid::chunks_in;
use crate::units::{CELL_A_TICK, FASTEST_THROW, GRAVITY, TERMINAL_SPEED};
use crate::{Buffer, Field, Gpu, Grid, Module, Pass, Task, wgsl};

pub(crate) const FLYERS: Field =
    Field::of::<UVec4>("flyers", |size| 1 + capacity(size)).unordered();

/// The flag of a shader that only reads them.
pub const READS_FLYERS: &str = "reads_flyers";

/// The speed of one cell a tick.
const SPEED_UNIT: f64 = 1024.0;
const MOST_FLYERS: u32 = 1 << 19;
const FLYERS_A_CHUNK: u32 = 1 << 12;
pub(super) const GROUP_SIZE: u32 = 64;

pub(super) const MODULE: Module = wgsl!("flyers.wgsl").with(|_, out| {
    let in_units = |cells_a_tick: f64| (cells_a_tick * SPEED_UNIT).round() as i32;
    out.constant("MOST_FLYERS", MOST_FLYERS)
        .constant("FLYERS_A_CHUNK", FLYERS_A_CHUNK)
        .constant("GROUP_SIZE", GROUP_SIZE)
        .constant("SPEED_UNIT", in_units(1.0))
        .constant("GRAVITY", in_units(GRAVITY))
        .constant("TERMINAL_SPEED", in_units(TERMINAL_SPEED))
        .constant("FASTEST_THROW", in_units(FASTEST_THROW));
});

pub(super) const RESTORE_MODULE: Module = wgsl!("restore_aloft.wgsl");

/// Marks the cells of a list that came from the host.
pub(crate) const RESTORE: &[Task] = &[Task::Run(&Pass::new(
    &RESTORE_MODULE,
    Work::Groups(|context| [capacity(context.grid.size()) as u32 / GROUP_SIZE, 1, 1]),
))];

/// A velocity in m/s, as `launch` takes it.
pub(crate) fn in_speed_units(velocity: DVec3) -> IVec3 {
    (velocity / CELL_A_TICK * SPEED_UNIT).round().as_ivec3()
}

/// How many cells can be in flight in a world of this size.
pub(super) fn capacity(size: UVec3) -> usize {
    chunks_in(size).element_product().saturating_mul(FLYERS_A_CHUNK).min(MOST_FLYERS) as usize
}

pub(crate) fn buffer(gpu: &Gpu, grid: &Grid) -> Buffer {
    let list_words = FLYERS.most_bytes(grid.size()) / size_of::<u32>();
    gpu.storage::<u32>("flyers", list_words + grid.row_count())
}
