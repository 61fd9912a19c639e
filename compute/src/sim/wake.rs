//! The wake passes. Read each chunk's changes, and list the work of the pass that follows.
//!
//! There are three because each pass must see what the one before it changed, even in a chunk
//! that was asleep when the tick began.

use glam::{IVec3, UVec3};

use super::PHASES;
use super::clock::CLOCK;
use super::note::NOTES;
use crate::gpu::{ListShape, RANDOM, Readback, Share, WgslStruct, Workshop};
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
        RANDOM,
        PHASES,
        NOTES,
        SPILL_FLAGS,
        TALLY,
        Part::Struct(Column::layout),
        Part::Struct(Stirred::layout),
        Part::Generated(|| {
            CHUNKS.writer::<IVec3>() + &COLUMNS.writer::<Column>() + &POOLS.writer::<Stirred>()
        }),
        wgsl_constants!(GROUP_SIZE: u32 = GROUP_SIZE),
        wgsl!("wake.wgsl"),
    ],
};

const GROUP_SIZE: u32 = 16;

/// Chunks to step at this tick's offset.
pub(super) const CHUNKS: ListShape =
    ListShape { name: "awake_chunks", binding: 4, share: Share::Groups(1) };
/// Columns in which something may fall.
pub(super) const COLUMNS: ListShape =
    ListShape { name: "awake_columns", binding: 5, share: Share::Groups(1) };
/// Chunks whose liquid may spill, with a workgroup for every eight layers.
pub(super) const POOLS: ListShape =
    ListShape { name: "stirred_pools", binding: 6, share: Share::Groups(4) };
/// `spill_flags` and their meanings, at binding 7.
pub(super) const SPILL_FLAGS: Part = wgsl!("spill_flags.wgsl");

/// A tally counts the cells that fell, and above them the cells of liquid that lie on or beside another.
pub(super) const TALLY: Part = wgsl_constants!(ONE_POOLED: u32 = 1 << 16);

wgsl_struct! {
    /// Chunks on top of each other.
    pub(super) struct Column {
        lowest: IVec3,
        length: i32,
    }
}

wgsl_struct! {
    /// A chunk to survey.
    pub(super) struct Stirred {
        chunk: IVec3,
        /// What to look for, as a note's flags: `POOL` for pools, and `LANDED` for cliffs.
        wanted: u32,
    }
}

pub(super) struct Wake {
    pub chunks: WorkList,
    pub columns: WorkList,
    pub pools: WorkList,
    /// One for each `z` of each chunk: see [`TALLY`].
    pub tallies: Buffer,
    /// For each chunk, at least all that the notes on its rows hold.
    pub chunk_holds: Buffer,
    pub spill_flags: Buffer,
    last_awake: Buffer,
    changes: Buffer,
    list_chunks: Kernel,
    list_columns: Kernel,
    list_pools: Kernel,
    size: UVec3,
}

impl Wake {
    pub fn new(shop: &Workshop) -> Result<Self, GpuError> {
        let (gpu, count) = (&shop.gpu, shop.grid.chunk_count());
        let chunks = WorkList::new::<IVec3>(gpu, CHUNKS, count);
        let columns = WorkList::new::<Column>(gpu, COLUMNS, count);
        let pools = WorkList::new::<Stirred>(gpu, POOLS, count);
        let tallies = gpu.storage::<[u32; CHUNK_SIDE as usize]>("fall tallies", count);
        let chunk_holds = gpu.storage::<u32>("chunk holds", count);
        let spill_flags = gpu.storage::<u32>("spill flags", count);
        let last_awake = gpu.storage::<u32>("last awake tick", 1);
        let bindings = [
            chunks.binding(),
            columns.binding(),
            pools.binding(),
            ("tallies", tallies.binding()),
            ("chunk_holds", chunk_holds.binding()),
            ("spill_flags", spill_flags.binding()),
            ("last_awake", last_awake.binding()),
        ];
        let entry = |name| shop.kernel(&SHADER, name, &bindings);
        let (list_chunks, list_columns, list_pools) =
            (entry("wake_chunks")?, entry("wake_columns")?, entry("wake_pools")?);
        let (changes, size) = (shop.grid.changes.clone(), shop.grid.chunks());
        Ok(Self {
            chunks,
            columns,
            pools,
            tallies,
            chunk_holds,
            spill_flags,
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
        self.list_chunks.dispatch(commands, [self.size.element_product().div_ceil(64), 1, 1]);
    }

    pub fn list_columns(&self, commands: &mut Commands) {
        self.list_columns.dispatch(commands, [self.size.x, self.size.z, 1]);
    }

    pub fn list_pools(&self, commands: &mut Commands, spill_axis: IVec3) {
        let lines = if spill_axis == IVec3::X { self.size.z } else { self.size.x };
        self.list_pools.dispatch(commands, [lines, self.size.y, 1]);
    }

    pub fn activity(&self, commands: &mut Commands, ticks_run: u32) -> Activity {
        let [changes, last_awake] =
            [&self.changes, &self.last_awake].map(|buffer| commands.read(buffer, 0..buffer.size()));
        Activity { changes, last_awake, ticks_run }
    }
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
