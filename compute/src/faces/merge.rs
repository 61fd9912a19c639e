//! The merge passes. A thread walks one slice of one side of a chunk, and joins each run of faces
//! with the identical runs in the rows after it. It first counts its quads, and then, once the pool
//! has found them room, writes them, so that their order depends on the cells alone.

use glam::UVec2;

use crate::gpu::{Declarations, ListShape, Output, Share, Work};
use crate::{Module, Pass, PassContext, wgsl};

pub(super) const COUNT_SOLID: Pass = Pass {
    entry: "count_solid_faces",
    outputs: |context| vec![context.chunk_list::<u32>(SOLID_TO_COUNT), slices(context)],
    ..Pass::new(&FOR_SOLID, Work::List(SOLID_TO_COUNT))
};

pub(super) const COUNT_CLEAR: Pass = Pass {
    entry: "count_clear_faces",
    outputs: |context| vec![context.chunk_list::<u32>(CLEAR_TO_COUNT)],
    ..Pass::new(&FOR_CLEAR, Work::List(CLEAR_TO_COUNT))
};

pub(super) const WRITE_SOLID: Pass = Pass {
    entry: "write_solid_faces",
    outputs: |context| vec![context.chunk_list::<u32>(SOLID_TO_WRITE)],
    ..Pass::new(&FOR_SOLID, Work::List(SOLID_TO_WRITE))
};

pub(super) const WRITE_CLEAR: Pass = Pass {
    entry: "write_clear_faces",
    outputs: |context| vec![context.chunk_list::<u32>(CLEAR_TO_WRITE)],
    ..Pass::new(&FOR_CLEAR, Work::List(CLEAR_TO_WRITE))
};

pub(super) const FOR_SOLID: Module = wgsl!("merge.wgsl").with(lists);
pub(super) const FOR_CLEAR: Module = FOR_SOLID.enabling(&["clear"]);

fn lists(_: &PassContext, out: &mut Declarations) {
    for list in [SOLID_TO_COUNT, SOLID_TO_WRITE, CLEAR_TO_COUNT, CLEAR_TO_WRITE] {
        out.list_reader::<u32>(list);
    }
}

/// A chunk's solid sides share a workgroup, and so the cache of the masks that they all read.
pub(super) const SOLID_TO_COUNT: ListShape =
    ListShape { name: "solid_to_count", share: Share::Groups(1) };
pub(super) const SOLID_TO_WRITE: ListShape = ListShape { name: "solid_to_write", ..SOLID_TO_COUNT };
/// A clear side fills a workgroup's memory by itself.
pub(super) const CLEAR_TO_COUNT: ListShape =
    ListShape { name: "clear_to_count", share: Share::Groups(6) };
pub(super) const CLEAR_TO_WRITE: ListShape = ListShape { name: "clear_to_write", ..CLEAR_TO_COUNT };

/// What the count finds in each slice of each side of each mesh.
fn slices(PassContext { gpu, grid, .. }: &PassContext) -> Output {
    Output::Kept("slices", gpu.storage::<UVec2>("mesh slices", 2 * grid.chunk_count() * 6 * 32))
}
