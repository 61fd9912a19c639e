//! The merge passes. A thread walks one slice of one side of a chunk, and joins each run of faces
//! with the identical runs in the rows after it. It first counts its quads, and then, once the pool
//! has found them room, writes them, so that their order depends on the cells alone.

use glam::UVec2;

use super::survey::CANDIDATES;
use super::{LAYERS, MESHES, READ_OPAQUE, pool};
use crate::gpu::{ListShape, Output, Pass, Share, Work, Workshop};
use crate::grid::READ_CELLS;
use crate::{Part, Shader, wgsl};

pub(super) const COUNT_SOLID: Pass = Pass {
    entry: "count_solid_faces",
    outputs: |shop| vec![Output::chunk_list::<u32>(shop, SOLID_TO_COUNT), slices(shop)],
    ..Pass::new(&SOLID_SHADER, Work::List(SOLID_TO_COUNT))
};

pub(super) const COUNT_CLEAR: Pass = Pass {
    entry: "count_clear_faces",
    outputs: |shop| vec![Output::chunk_list::<u32>(shop, CLEAR_TO_COUNT)],
    ..Pass::new(&CLEAR_SHADER, Work::List(CLEAR_TO_COUNT))
};

pub(super) const WRITE_SOLID: Pass = Pass {
    entry: "write_solid_faces",
    outputs: |shop| vec![Output::chunk_list::<u32>(shop, SOLID_TO_WRITE)],
    ..Pass::new(&SOLID_SHADER, Work::List(SOLID_TO_WRITE))
};

pub(super) const WRITE_CLEAR: Pass = Pass {
    entry: "write_clear_faces",
    outputs: |shop| vec![Output::chunk_list::<u32>(shop, CLEAR_TO_WRITE)],
    ..Pass::new(&CLEAR_SHADER, Work::List(CLEAR_TO_WRITE))
};

const MERGE: Part = Part::All(&[
    READ_CELLS,
    MESHES,
    CANDIDATES,
    pool::STATE,
    wgsl!("runs.wgsl"),
    wgsl!("merge.wgsl"),
]);

const SOLID_SHADER: Shader = Shader {
    label: "merge solid faces",
    parts: &[
        MERGE,
        READ_OPAQUE,
        Part::Generated(|| SOLID_TO_COUNT.reader::<u32>() + &SOLID_TO_WRITE.reader::<u32>()),
        wgsl!("solid.wgsl"),
    ],
};

const CLEAR_SHADER: Shader = Shader {
    label: "merge clear faces",
    parts: &[
        MERGE,
        LAYERS,
        Part::Generated(|| CLEAR_TO_COUNT.reader::<u32>() + &CLEAR_TO_WRITE.reader::<u32>()),
        wgsl!("square.wgsl"),
        wgsl!("clear.wgsl"),
    ],
};

/// A chunk's solid sides share a workgroup, and so the cache of the masks that they all read.
pub(super) const SOLID_TO_COUNT: ListShape =
    ListShape { name: "solid_to_count", share: Share::Groups(1) };
pub(super) const SOLID_TO_WRITE: ListShape = ListShape { name: "solid_to_write", ..SOLID_TO_COUNT };
/// A clear side fills a workgroup's memory by itself.
pub(super) const CLEAR_TO_COUNT: ListShape =
    ListShape { name: "clear_to_count", share: Share::Groups(6) };
pub(super) const CLEAR_TO_WRITE: ListShape = ListShape { name: "clear_to_write", ..CLEAR_TO_COUNT };

/// What the count finds in each slice of each side of each mesh.
fn slices(Workshop { gpu, grid, .. }: &Workshop) -> Output {
    Output::Kept("slices", gpu.storage::<UVec2>("mesh slices", 2 * grid.chunk_count() * 6 * 32))
}
