//! Lists the chunks that are awake.
//!
//! A chunk stays awake for at least seven ticks after a change, so each of its pairs gets its turn.

use glam::IVec3;

use crate::gpu::{ListShape, Share, Work};
use crate::grid::CHUNK_ROWS;
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |context| vec![context.chunk_list::<IVec3>(CHUNKS)],
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE)))
};

pub(super) const MODULE: Module = wgsl!("wake_triggers.wgsl").with(|_, out| {
    out.list_writer::<IVec3>(CHUNKS).constant("GROUP_SIZE", GROUP_SIZE);
});

pub(super) const GROUP_SIZE: u32 = 64;

/// With a thread for each row.
pub(super) const CHUNKS: ListShape =
    ListShape { name: "trigger_chunks", share: Share::Groups(CHUNK_ROWS as u32 / GROUP_SIZE) };
