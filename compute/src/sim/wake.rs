//! The wake passes. Read each chunk's changes, and list the work of the pass that follows.
//!
//! There are three because each pass must see what the one before it changed, even in a chunk
//! that was asleep when the tick began.

use glam::{IVec2, IVec3, UVec3};

use super::Setup;
use super::clock::CLOCK;
use crate::gpu::{ListShape, RANDOM, Readback};
use crate::grid::{CHANGES, CHUNK_SIDE, READ_CELLS};
use crate::{
    Buffer, Commands, GpuError, Kernel, Part, Shader, Watcher, WorkList, wgsl, wgsl_constants,
};

pub(super) const SHADER: Shader = Shader {
    label: "wake",
    parts: &[
        READ_CELLS,
        CHANGES,
        CLOCK,
        RANDOM,
        LIQUID_FLAGS,
        Part::Generated(|| {
            CHUNKS.writer::<IVec3>() + &COLUMNS.writer::<IVec2>() + &POOLS.writer::<IVec3>()
        }),
        wgsl_constants!(GROUP_SIZE: u32 = GROUP_SIZE),
        wgsl!("wake.wgsl"),
    ],
};

const GROUP_SIZE: u32 = 64;

/// Chunks to step at this tick's offset.
pub(super) const CHUNKS: ListShape =
    ListShape { name: "awake_chunks", binding: 4, items_per_group: 1, groups_y: 1 };
/// Columns of chunks, by their `x` and `z`.
pub(super) const COLUMNS: ListShape =
    ListShape { name: "awake_columns", binding: 5, items_per_group: 1, groups_y: 1 };
/// Chunks whose liquid may spill, with a workgroup for every eight layers.
pub(super) const POOLS: ListShape =
    ListShape { name: "stirred_pools", binding: 6, items_per_group: 1, groups_y: 4 };
/// `liquid_flags` and their meanings, at binding 7.
pub(super) const LIQUID_FLAGS: Part = wgsl!("liquid_flags.wgsl");

pub(super) struct Wake {
    pub chunks: WorkList,
    pub columns: WorkList,
    pub pools: WorkList,
    /// For each chunk, the `y` of the first at or above it in which something may fall.
    pub next_to_fall: Buffer,
    /// For each `z` of each chunk, how many cells fell, and how many of liquid did not.
    pub tallies: Buffer,
    pub liquid_flags: Buffer,
    last_awake: Buffer,
    changes: Buffer,
    list_chunks: Kernel,
    list_columns: Kernel,
    list_pools: Kernel,
    size: UVec3,
}

impl Wake {
    pub fn new(setup: &Setup) -> Result<Self, GpuError> {
        let (gpu, count) = (setup.gpu, setup.grid.chunk_count());
        let chunks = WorkList::new::<IVec3>(gpu, CHUNKS, count);
        let columns = WorkList::new::<IVec2>(gpu, COLUMNS, count);
        let pools = WorkList::new::<IVec3>(gpu, POOLS, count);
        let next_to_fall = gpu.storage::<i32>("next chunk to fall", count);
        let tallies = gpu.storage::<[glam::UVec2; CHUNK_SIDE as usize]>("fall tallies", count);
        let liquid_flags = gpu.storage::<u32>("liquid flags", count);
        let last_awake = gpu.storage::<u32>("last awake tick", 1);
        let bindings = [
            chunks.binding(),
            columns.binding(),
            pools.binding(),
            ("next_to_fall", next_to_fall.binding()),
            ("tallies", tallies.binding()),
            ("liquid_flags", liquid_flags.binding()),
            ("last_awake", last_awake.binding()),
        ];
        let program = gpu.program(&SHADER, setup.materials)?;
        let entry = |name| setup.entry(&program, name, &bindings);
        let (list_chunks, list_columns, list_pools) =
            (entry("wake_chunks")?, entry("wake_columns")?, entry("wake_pools")?);
        let (changes, size) = (setup.grid.changes.clone(), setup.grid.chunks());
        Ok(Self {
            chunks,
            columns,
            pools,
            next_to_fall,
            tallies,
            liquid_flags,
            last_awake,
            changes,
            list_chunks,
            list_columns,
            list_pools,
            size,
        })
    }

    pub fn clear(&self, commands: &mut Commands) {
        for list in [&self.chunks, &self.columns, &self.pools] {
            list.clear(commands);
        }
    }

    pub fn list_chunks(&self, commands: &mut Commands) {
        self.list_chunks.dispatch(commands, groups(self.size.element_product()));
    }

    pub fn list_columns(&self, commands: &mut Commands) {
        self.list_columns.dispatch(commands, groups(self.size.x * self.size.z));
    }

    pub fn list_pools(&self, commands: &mut Commands) {
        self.list_pools.dispatch(commands, groups(self.size.y * self.size.x.max(self.size.z)));
    }

    pub fn activity(&self, commands: &mut Commands, ticks_run: u32) -> Activity {
        let [changes, last_awake] =
            [&self.changes, &self.last_awake].map(|buffer| commands.read(buffer, 0..buffer.size()));
        Activity { changes, last_awake, ticks_run }
    }
}

fn groups(threads: u32) -> [u32; 3] {
    [threads.div_ceil(GROUP_SIZE), 1, 1]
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
