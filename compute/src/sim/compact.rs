//! The compact pass. Reads the row flags of awake chunks, and lists the rows of blocks that are lively.
//!
//! A block belongs to the chunk of its high corner. Shifted blocks borrow a cell from the chunk
//! before theirs along `x`, so even and odd chunks get separate lists, and are stepped in turn.

use glam::{IVec3, UVec4};

use super::wake::CHUNKS;
use crate::gpu::{ListShape, Output, Share, Work};
use crate::grid::CHUNK_ROWS;
use crate::{Module, Pass, PassContext, WorkList, wgsl};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&MODULE, Work::List(CHUNKS)) };

pub(super) const MODULE: Module = wgsl!("compact.wgsl").with(|_, out| {
    out.list_reader::<IVec3>(CHUNKS).list_writer::<UVec4>(EVEN).list_writer::<UVec4>(ODD);
});

pub(super) const EVEN: ListShape = ListShape { name: "even_blocks", share: Share::Thread };
pub(super) const ODD: ListShape = ListShape { name: "odd_blocks", ..EVEN };

fn outputs(PassContext { gpu, grid, .. }: &PassContext) -> Vec<Output> {
    let even_chunks = grid.chunks().with_x(grid.chunks().x.div_ceil(2)).element_product();
    let capacity = even_chunks as usize * CHUNK_ROWS / 4;
    [EVEN, ODD].map(|shape| Output::List(WorkList::new::<UVec4>(gpu, shape, capacity))).into()
}
