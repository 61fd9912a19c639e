//! Lists the chunks in which the step saw a cliff on this tick.

use glam::IVec3;

use crate::gpu::{ListShape, Share, Work};
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |context| vec![context.chunk_list::<IVec3>(CHUNKS)],
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE)))
};

pub(super) const MODULE: Module = wgsl!("wake_cliffs.wgsl").with(|_, out| {
    out.list_writer::<IVec3>(CHUNKS).constant("GROUP_SIZE", GROUP_SIZE);
});

const GROUP_SIZE: u32 = 64;

/// With a workgroup for every eight layers.
pub(super) const CHUNKS: ListShape = ListShape { name: "cliff_chunks", share: Share::Groups(4) };
