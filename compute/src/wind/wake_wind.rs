//! Reads the dirty bits, and lists the tiles whose ground may have changed and the chunks in which
//! something may be in the air.

use glam::IVec3;

use crate::gpu::{ListShape, Share, Work};
use crate::{Module, Pass, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs: |context| vec![context.chunk_list::<u32>(TILES), context.chunk_list::<IVec3>(CHUNKS)],
    ..Pass::new(&MODULE, Work::Groups(|it| it.groups_for_tiles(GROUP_SIZE)))
};

pub(super) const MODULE: Module = wgsl!("wake_wind.wgsl").with(|_, out| {
    out.list_writer::<u32>(TILES).list_writer::<IVec3>(CHUNKS).constant("GROUP_SIZE", GROUP_SIZE);
});

const GROUP_SIZE: u32 = 64;

pub(super) const TILES: ListShape = ListShape { name: "unsurveyed_tiles", share: Share::Groups(1) };
pub(super) const CHUNKS: ListShape = ListShape { name: "airy_chunks", share: Share::Groups(1) };
