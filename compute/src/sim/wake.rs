//! The wake passes. Read each chunk's dirty bits, and list the work of the pass that follows.
//!
//! There are two because each pass must see what the one before it changed, even in a chunk
//! that was asleep when the tick began.

use glam::IVec3;

use crate::flight::splash::STRUCK;
use crate::gpu::{ListShape, Share, Tuning, Work};
use crate::{Module, Pass, PassContext, wgsl, wgsl_struct};

pub(super) const LIST_COLUMNS: Pass = Pass {
    entry: "wake_columns",
    outputs: |context| vec![context.chunk_list::<Column>(COLUMNS)],
    ..Pass::new(
        &MODULE,
        Work::Groups(|it| [1, it.groups_for_tiles(GROUP_SIZE / line_threads(it))[0], 1]),
    )
};

pub(super) const LIST_CHUNKS: Pass = Pass {
    entry: "wake_chunks",
    outputs: |context| [CHUNKS, STRUCK].map(|list| context.chunk_list::<IVec3>(list)).into(),
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE)))
};

pub(super) const MODULE: Module = wgsl!("wake.wgsl").with(|context, out| {
    out.list_writer::<IVec3>(CHUNKS)
        .list_writer::<IVec3>(STRUCK)
        .list_writer::<Column>(COLUMNS)
        .constant("GROUP_SIZE", GROUP_SIZE)
        .constant("LINE_THREADS", line_threads(context));
});

const GROUP_SIZE: u32 = 64;

/// How many threads take turns along a column of chunks. A CPU is better off with no barrier.
fn line_threads(context: &PassContext) -> u32 {
    if context.tuning == Tuning::Cpu { 1 } else { 16 }
}

/// Chunks to step at this tick's offset.
pub(super) const CHUNKS: ListShape = ListShape { name: "awake_chunks", share: Share::Groups(1) };
/// Columns in which something may fall.
pub(super) const COLUMNS: ListShape = ListShape { name: "awake_columns", share: Share::Groups(1) };

wgsl_struct! {
    /// Bands on top of each other.
    pub(super) struct Column {
        /// Its first cell, and the height just over its last.
        foot: IVec3,
        top: i32,
        /// The low bits of the tick's index, since the fall pass has no binding to spare for it.
        tick_index: u32,
        padding: [u32; 3],
    }
}
