//! Reads dirty bits, and lists the tiles near liquid that may have changed, and their stale chunks.

use glam::{IVec3, UVec4};

use super::tiles::{FLAGS, TILES};
use crate::gpu::{ListShape, Output, Share, Work};
use crate::grid::tile_count;
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass {
    outputs,
    ..Pass::new(&MODULE, Work::Groups(|context| context.groups_for_tiles(GROUP_SIZE)))
};

pub(super) const MODULE: Module = wgsl!("wake_tiles.wgsl").with(|_, out| {
    out.list_writer::<IVec3>(STALE)
        .list_writer::<UVec4>(STIRRED)
        .constant("GROUP_SIZE", GROUP_SIZE);
});

const GROUP_SIZE: u32 = 64;

/// Chunks whose phases are out of date.
pub(super) const STALE: ListShape = ListShape { name: "stale_chunks", share: Share::Groups(1) };
/// Tiles whose gaps are to be counted, each with the liquids that had landed in and around it,
/// its subtiles that were near any, and those that were counted last time.
pub(crate) const STIRRED: ListShape = ListShape { name: "stirred_tiles", share: Share::Groups(1) };

fn outputs(context: &PassContext) -> Vec<Output> {
    let stirred = WorkList::new::<UVec4>(&context.gpu, STIRRED, tile_count(context.grid.size()));
    vec![
        context.chunk_list::<IVec3>(STALE),
        Output::List(stirred),
        TILES.output(context),
        FLAGS.output(context),
    ]
}
