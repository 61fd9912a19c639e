//! The first pass. Reads each chunk's dirty bit, and writes which chunks must be mapped again, and the
//! list of their tiles. A world at rest leaves it empty.

use glam::IVec2;
use zandbak_compute::gpu::{ListShape, Output, Share};
use zandbak_compute::{Module, Pass, PassContext, wgsl};

use super::{FOR_EACH_CHUNK, GROUP_SIZE, tile_list};

pub(crate) const PASS: Pass =
    Pass { entry: "find_stale_chunks", outputs, ..Pass::new(&MODULE, FOR_EACH_CHUNK) };

pub(super) const MODULE: Module = wgsl!("stale.wgsl").with(|_, out| {
    out.list_writer::<IVec2>(TILES).constant("GROUP_SIZE", GROUP_SIZE);
});

pub(super) const TILES: ListShape = ListShape { name: "stale_tiles", share: Share::Groups(1) };

fn outputs(context: &PassContext) -> Vec<Output> {
    let flags = context.gpu.storage::<u32>("map staleness", context.grid.chunk_count());
    let list = tile_list(context, TILES, "listed_stale_tiles");
    list.into_iter().chain([Output::Kept("staleness", flags)]).collect()
}
