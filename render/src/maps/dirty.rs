//! The first pass. Reads each chunk's dirty bit, and writes the lists of the chunks to downsample
//! and of the columns whose ground must be smoothed. A world at rest leaves both empty.

use glam::IVec2;
use zandbak_compute::gpu::{ListShape, Output, Share};
use zandbak_compute::grid::CHUNK_SIDE;
use zandbak_compute::{Module, Pass, PassContext, WorkList, wgsl};

use super::{FOR_EACH_CHUNK, GROUP_SIZE};

pub(crate) const PASS: Pass =
    Pass { entry: "list_dirty_chunks", outputs, ..Pass::new(&MODULE, FOR_EACH_CHUNK) };

pub(super) const MODULE: Module = wgsl!("dirty.wgsl").with(|_, out| {
    out.list_writer::<u32>(CHUNKS).list_writer::<IVec2>(COLUMNS).constant("GROUP_SIZE", GROUP_SIZE);
});

pub(super) const CHUNKS: ListShape = ListShape { name: "dirty_chunks", share: Share::Groups(1) };
pub(super) const COLUMNS: ListShape =
    ListShape { name: "dirty_columns", share: Share::Groups(CHUNK_SIDE) };

fn outputs(context: &PassContext) -> Vec<Output> {
    let (gpu, chunks) = (&context.gpu, context.grid.chunks());
    let columns = (chunks.x * chunks.z) as usize;
    vec![
        context.chunk_list::<u32>(CHUNKS),
        Output::List(WorkList::new::<IVec2>(gpu, COLUMNS, columns)),
        Output::Scratch("listed_columns", gpu.storage::<u32>("listed columns", columns)),
    ]
}
