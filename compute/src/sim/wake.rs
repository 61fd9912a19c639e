//! The wake passes. Read each chunk's changes, and list the work of the pass that follows.
//!
//! There are three because each pass must see what the one before it changed, even in a chunk
//! that was asleep when the tick began.

use glam::IVec3;

use super::clock::CLOCK;
use super::fall::TALLY;
use super::note::NOTES;
use crate::gpu::{ListShape, Output, Pass, RANDOM, Share, WgslStruct, Work, Workshop};
use crate::grid::{CHANGES, READ_CELLS};
use crate::materials::PHASES;
use crate::{Part, Shader, wgsl, wgsl_constants, wgsl_struct};

pub(super) const LIST_COLUMNS: Pass = Pass {
    entry: "wake_columns",
    constants: line_threads,
    outputs: |shop| vec![Output::chunk_list::<Column>(shop, COLUMNS)],
    ..Pass::new(&SHADER, Work::Groups(|chunks| [chunks.x, chunks.z, 1]))
};

pub(super) const LIST_CHUNKS: Pass = Pass {
    entry: "wake_chunks",
    outputs: |shop| {
        let last_wet = shop.gpu.storage::<u32>("last wet tick", 1);
        vec![Output::chunk_list::<IVec3>(shop, CHUNKS), Output::Kept("last_wet", last_wet)]
    },
    ..Pass::new(
        &SHADER,
        Work::Groups(|chunks| [chunks.element_product().div_ceil(GROUP_SIZE), 1, 1]),
    )
};

pub(super) const LIST_POOLS: Pass = Pass {
    entry: "wake_pools",
    constants: line_threads,
    outputs: |shop| {
        let flags = shop.gpu.storage::<u32>("spill flags", shop.grid.chunk_count());
        vec![Output::chunk_list::<Stirred>(shop, POOLS), Output::Kept("spill_flags", flags)]
    },
    ..Pass::new(&SHADER, Work::Groups(|chunks| [chunks.x.max(chunks.z), chunks.y, 1]))
};

const SHADER: Shader = Shader {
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

const GROUP_SIZE: u32 = 64;

/// As many as the adapter runs in step, which makes a barrier cheap.
fn line_threads(shop: &Workshop) -> Vec<(&'static str, f64)> {
    vec![("LINE_THREADS", shop.gpu.tuning().lanes().into())]
}

/// Chunks to step at this tick's offset.
pub(super) const CHUNKS: ListShape = ListShape { name: "awake_chunks", share: Share::Groups(1) };
/// Columns in which something may fall.
pub(super) const COLUMNS: ListShape = ListShape { name: "awake_columns", share: Share::Groups(1) };
/// Chunks whose liquid may spill, with a workgroup for every eight layers.
pub(super) const POOLS: ListShape = ListShape { name: "stirred_pools", share: Share::Groups(4) };
/// `spill_flags` and their meanings.
pub(super) const SPILL_FLAGS: Part = wgsl!("spill_flags.wgsl");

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
