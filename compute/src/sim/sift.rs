//! The sift pass. Reads the notes of awake chunks, and lists the rows of blocks that are lively.
//!
//! A block belongs to the chunk of its high corner. Shifted blocks borrow a cell from the chunk
//! before theirs along `x`, so even and odd chunks get separate lists, and are stepped in turn.

use glam::{IVec3, UVec4};

use super::clock::CLOCK;
use super::note::NOTES;
use super::wake::CHUNKS;
use crate::gpu::{ListShape, Output, Pass, Share, Work, Workshop};
use crate::grid::{CHUNK_ROWS, READ_CELLS};
use crate::materials::PHASES;
use crate::{Part, Shader, WorkList, wgsl};

pub(super) const PASS: Pass = Pass { outputs, ..Pass::new(&SHADER, Work::List(CHUNKS)) };

const SHADER: Shader = Shader {
    label: "sift",
    parts: &[
        READ_CELLS,
        CLOCK,
        PHASES,
        NOTES,
        Part::Generated(|| {
            CHUNKS.reader::<IVec3>() + &EVEN.writer::<UVec4>() + &ODD.writer::<UVec4>()
        }),
        BLOCKS,
        wgsl!("sift.wgsl"),
    ],
};

pub(super) const EVEN: ListShape = ListShape { name: "even_blocks", share: Share::Thread };
pub(super) const ODD: ListShape = ListShape { name: "odd_blocks", ..EVEN };

/// How an item of either list is packed.
pub(super) const BLOCKS: Part = wgsl!("blocks.wgsl");

fn outputs(Workshop { gpu, grid, .. }: &Workshop) -> Vec<Output> {
    let even_chunks = grid.chunks().with_x(grid.chunks().x.div_ceil(2)).element_product();
    let capacity = even_chunks as usize * CHUNK_ROWS / 4;
    [EVEN, ODD].map(|shape| Output::List(WorkList::new::<UVec4>(gpu, shape, capacity))).into()
}
