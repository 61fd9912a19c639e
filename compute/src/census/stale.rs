//! The first pass. Reads each chunk's dirty bit, and lists those that must be counted again.

use crate::gpu::{ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const PASS: Pass = Pass {
    entry: "list_stale_counts",
    outputs: |context @ PassContext { gpu, grid, .. }| {
        let is_counted = gpu.storage::<u32>("census is counted", grid.chunk_count());
        vec![context.chunk_list::<u32>(STALE), Output::Kept("is_counted", is_counted)]
    },
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE)))
};

pub(super) const MODULE: Module = wgsl!("stale.wgsl").with(|_, out| {
    out.list_writer::<u32>(STALE).constant("GROUP_SIZE", GROUP_SIZE);
});

pub(super) const STALE: ListShape = ListShape { name: "stale_counts", share: Share::Groups(1) };

const GROUP_SIZE: u32 = 64;
