//! The first pass. Reads each chunk's dirty bit, ages the clean chunks, and lists the rest.

use super::{FOR_EACH_CHUNK, GROUP_SIZE};
use crate::gpu::{ListShape, Share};
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass {
    entry: "list_changed_chunks",
    outputs: |context| vec![context.chunk_list::<u32>(CHANGED)],
    ..Pass::new(&MODULE, FOR_EACH_CHUNK)
};

pub(super) const MODULE: Module = wgsl!("changed.wgsl").with(|_, out| {
    out.list_writer::<u32>(CHANGED).constant("GROUP_SIZE", GROUP_SIZE);
});

pub(super) const CHANGED: ListShape = ListShape { name: "changed_chunks", share: Share::Groups(1) };
