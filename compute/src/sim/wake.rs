//! The wake passes. Read each chunk's changes, and list the work of the pass that follows.
//!
//! There are three because each pass must see what the one before it changed, even in a chunk
//! that was asleep when the tick began.

use glam::{IVec2, IVec3, UVec3};

use super::Setup;
use super::clock::CLOCK;
use crate::gpu::{ListShape, Readback, WgslStruct};
use crate::grid::{CHANGES, CHUNK_SIDE, READ_CELLS};
use crate::{
    Buffer, Commands, GpuError, Kernel, Part, Shader, Watcher, WorkList, wgsl, wgsl_constants,
    wgsl_struct,
};

pub(super) const SHADER: Shader = Shader {
    label: "wake",
    parts: &[
        READ_CELLS,
        CHANGES,
        CLOCK,
        LIQUID_FLAGS,
        Part::Struct(Run::layout),
        Part::Generated(|| {
            RUNS.writer::<Run>() + &COLUMNS.writer::<IVec2>() + &POOLS.writer::<IVec3>()
        }),
        wgsl_constants!(GROUP_SIZE: u32 = GROUP_SIZE),
        wgsl!("wake.wgsl"),
    ],
};

const GROUP_SIZE: u32 = 32;

/// Four workgroups share the 16x16 lines of blocks along a run.
pub(super) const RUNS: ListShape =
    ListShape { name: "awake_runs", binding: 4, items_per_group: 1, groups_y: 4 };
/// Columns of chunks, by their `x` and `z`.
pub(super) const COLUMNS: ListShape =
    ListShape { name: "awake_columns", binding: 5, items_per_group: 1, groups_y: 1 };
/// Chunks whose liquid may spill, with a workgroup for each layer.
pub(super) const POOLS: ListShape =
    ListShape { name: "stirred_pools", binding: 6, items_per_group: 1, groups_y: CHUNK_SIDE };
/// `liquid_flags` and their meanings, at binding 7.
pub(super) const LIQUID_FLAGS: Part = wgsl!("liquid_flags.wgsl");

wgsl_struct! {
    /// Awake chunks in a line along `x`, with a sleeping one or the world's edge at each end.
    pub(super) struct Run {
        first: IVec3,
        length: i32,
    }
}

pub(super) struct Wake {
    pub runs: WorkList,
    pub columns: WorkList,
    pub pools: WorkList,
    /// For each chunk, the `y` of the first at or above it in which something may fall.
    pub next_to_fall: Buffer,
    pub liquid_flags: Buffer,
    last_awake: Buffer,
    changes: Buffer,
    list_runs: Kernel,
    list_columns: Kernel,
    list_pools: Kernel,
    chunks: UVec3,
}

impl Wake {
    pub fn new(setup: &Setup) -> Result<Self, GpuError> {
        let (gpu, count) = (setup.gpu, setup.grid.chunk_count());
        let runs = WorkList::new::<Run>(gpu, RUNS, count);
        let columns = WorkList::new::<IVec2>(gpu, COLUMNS, count);
        let pools = WorkList::new::<IVec3>(gpu, POOLS, count);
        let next_to_fall = gpu.storage::<i32>("next chunk to fall", count);
        let liquid_flags = gpu.storage::<u32>("liquid flags", count);
        let last_awake = gpu.storage::<u32>("last awake tick", 1);
        let bindings = [
            runs.binding(),
            columns.binding(),
            pools.binding(),
            ("next_to_fall", next_to_fall.binding()),
            ("liquid_flags", liquid_flags.binding()),
            ("last_awake", last_awake.binding()),
        ];
        let program = gpu.program(&SHADER, setup.materials)?;
        let entry = |name| setup.entry(&program, name, &bindings);
        let (list_runs, list_columns, list_pools) =
            (entry("wake_runs")?, entry("wake_columns")?, entry("wake_pools")?);
        let (changes, chunks) = (setup.grid.changes.clone(), setup.grid.chunks());
        Ok(Self {
            runs,
            columns,
            pools,
            next_to_fall,
            liquid_flags,
            last_awake,
            changes,
            list_runs,
            list_columns,
            list_pools,
            chunks,
        })
    }

    pub fn clear(&self, commands: &mut Commands) {
        for list in [&self.runs, &self.columns, &self.pools] {
            list.clear(commands);
        }
    }

    pub fn list_runs(&self, commands: &mut Commands) {
        self.list_runs.dispatch(commands, groups(self.chunks.y * self.chunks.z));
    }

    pub fn list_columns(&self, commands: &mut Commands) {
        self.list_columns.dispatch(commands, groups(self.chunks.x * self.chunks.z));
    }

    pub fn list_pools(&self, commands: &mut Commands) {
        self.list_pools
            .dispatch(commands, groups(self.chunks.y * self.chunks.x.max(self.chunks.z)));
    }

    pub fn activity(&self, commands: &mut Commands, ticks_run: u32) -> Activity {
        let [changes, last_awake] =
            [&self.changes, &self.last_awake].map(|buffer| commands.read(buffer, 0..buffer.size()));
        Activity { changes, last_awake, ticks_run }
    }
}

/// Each kernel has a thread for each line of chunks.
fn groups(lines: u32) -> [u32; 3] {
    [lines.div_ceil(GROUP_SIZE), 1, 1]
}

/// How awake the world is, on its way back from the GPU. No tick waits for it.
pub struct Activity {
    changes: Readback,
    last_awake: Readback,
    ticks_run: u32,
}

impl Activity {
    /// Whether [`Activity::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.changes.is_ready() && self.last_awake.is_ready()
    }

    /// How many chunks are awake, and how many of the latest ticks found none awake.
    pub fn take(self) -> Result<(u32, u32), GpuError> {
        let awake = self
            .changes
            .take::<u32>()?
            .iter()
            .filter(|&word| word & Watcher::Step as u32 != 0)
            .count();
        Ok((awake as u32, self.ticks_run.wrapping_sub(self.last_awake.take::<u32>()?[0])))
    }
}
