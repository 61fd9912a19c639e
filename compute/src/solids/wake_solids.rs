//! Lists the chunks that have changed since the last look.

use glam::IVec3;

use super::records::RUN_GROUP;
use crate::gpu::{ListShape, Share, Work};
use crate::{Module, Pass, wgsl};

pub(super) const MODULE: Module = wgsl!("wake_solids.wgsl").with(|_, out| {
    out.list_writer::<IVec3>(CHANGED);
});

pub(super) const PASS: Pass = Pass {
    outputs: |context| vec![context.chunk_list::<IVec3>(CHANGED)],
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_chunks(1, RUN_GROUP)))
};

pub(super) const CHANGED: ListShape = ListShape { name: "changed_chunks", share: Share::Groups(1) };
