//! The sift pass. Reads the notes of awake chunks, and lists the rows of blocks that are lively.
//!
//! A block belongs to the chunk of its high corner. Shifted blocks borrow a cell from the chunk
//! before theirs along `x`, so even and odd chunks get separate lists, and are stepped in turn.

use glam::{IVec3, UVec4};

use super::PHASES;
use super::clock::CLOCK;
use super::fall::Fall;
use super::note::NOTES;
use super::wake::{CHUNKS, Wake};
use crate::gpu::{ListShape, Share, Workshop};
use crate::grid::{CHUNK_ROWS, READ_CELLS};
use crate::{Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl};

pub(super) const SHADER: Shader = Shader {
    label: "sift",
    parts: &[
        READ_CELLS,
        CLOCK,
        PHASES,
        NOTES,
        Part::Generated(|| {
            CHUNKS.reader::<IVec3>() + &EVEN.writer::<UVec4>() + &ODD.writer::<UVec4>()
        }),
        BLOCK_ITEMS,
        wgsl!("sift.wgsl"),
    ],
};

/// How an item of [`BLOCKS`] is packed.
pub(super) const BLOCK_ITEMS: Part = wgsl!("blocks.wgsl");

/// Rows of sixteen blocks.
pub(super) const BLOCKS: ListShape =
    ListShape { name: "lively_blocks", binding: 5, share: Share::Thread };
const EVEN: ListShape = ListShape { name: "even_blocks", ..BLOCKS };
const ODD: ListShape = ListShape { name: "odd_blocks", binding: 6, ..BLOCKS };

pub(super) struct Sift {
    pub lively: [WorkList; 2],
    chunks: WorkList,
    kernel: Kernel,
}

impl Sift {
    pub fn new(shop: &Workshop, wake: &Wake, fall: &Fall) -> Result<Self, GpuError> {
        let chunks = shop.grid.chunks();
        let capacity =
            chunks.with_x(chunks.x.div_ceil(2)).element_product() as usize * CHUNK_ROWS / 4;
        let lively = [EVEN, ODD].map(|shape| WorkList::new::<UVec4>(&shop.gpu, shape, capacity));
        let kernel = shop.kernel(
            &SHADER,
            "main",
            &[wake.chunks.binding(), fall.binding(), lively[0].binding(), lively[1].binding()],
        )?;
        Ok(Self { lively, chunks: wake.chunks.clone(), kernel })
    }

    pub fn clear(&self, commands: &mut Commands) {
        self.lively.iter().for_each(|list| list.clear(commands));
    }

    pub fn run(&self, commands: &mut Commands) {
        self.kernel.dispatch_over(commands, &self.chunks);
    }
}
