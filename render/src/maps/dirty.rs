//! The pass that lists what is stale: the chunks to downsample, and the tiles whose ground must be smoothed.

use glam::IVec2;
use zandbak_compute::gpu::{ListShape, Output, Share};
use zandbak_compute::grid::CHUNK_SIDE;
use zandbak_compute::{Module, Pass, PassContext, wgsl};

use super::{FOR_EACH_CHUNK, GROUP_SIZE, tile_list};

pub(crate) const PASS: Pass =
    Pass { entry: "list_dirty_chunks", outputs, ..Pass::new(&MODULE, FOR_EACH_CHUNK) };

pub(super) const MODULE: Module = wgsl!("dirty.wgsl").with(|_, out| {
    out.list_writer::<u32>(CHUNKS).list_writer::<IVec2>(COLUMNS).constant("GROUP_SIZE", GROUP_SIZE);
});

pub(super) const CHUNKS: ListShape = ListShape { name: "dirty_chunks", share: Share::Groups(1) };
pub(super) const COLUMNS: ListShape =
    ListShape { name: "dirty_columns", share: Share::Groups(CHUNK_SIDE) };

fn outputs(context: &PassContext) -> Vec<Output> {
    let columns = tile_list(context, COLUMNS, "listed_columns");
    columns.into_iter().chain([context.chunk_list::<u32>(CHUNKS)]).collect()
}
