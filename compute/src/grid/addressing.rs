//! Where each chunk lies in the buffer, and each row in its chunk.

use glam::{UVec2, UVec3};

use crate::{Module, wgsl, wgsl_struct};

/// Cells along each side of a chunk.
pub const CHUNK_SIDE: u32 = 32;
/// Rows in a chunk.
pub const CHUNK_ROWS: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// The axes along which chunks follow each other, from the fastest. No result depends on it.
pub type ChunkOrder = [usize; 3];
/// `x`, then `z`, then `y`.
pub const USUAL_ORDER: ChunkOrder = [0, 2, 1];

/// Within a chunk, rows are in slabs this deep along `z`: by `z` in the slab, then `y`, then the slab.
/// Eight threads that walk up a slab read it from end to end, which halves the fall's time on a CPU.
const SLAB_DEPTH: u32 = 8;

wgsl_struct! {
    /// A world's size, and the order of its chunks.
    pub struct GridShape {
        /// In cells.
        pub size: UVec3,
        /// How many chunks there are.
        pub chunk_count: u32,
        /// Its size in chunks.
        pub chunks: UVec3,
        padding: u32,
        /// From the index of one chunk to that of the next along each axis.
        strides: UVec3,
        more_padding: u32,
    }
}

pub(super) const MODULE: Module = wgsl!("addressing.wgsl").with(|_, out| {
    out.structure::<GridShape>()
        .constant("CHUNK_SIDE", CHUNK_SIDE as i32)
        .constant("CHUNK_ROWS", CHUNK_ROWS as u32)
        .constant("SLAB_DEPTH", SLAB_DEPTH);
});

impl GridShape {
    pub(crate) fn new(size: UVec3, order: ChunkOrder) -> Self {
        let chunks = chunks_in(size);
        let (mut strides, mut chunk_count) = (UVec3::ZERO, 1);
        for axis in order {
            strides[axis] = chunk_count;
            chunk_count *= chunks[axis];
        }
        Self { size, chunk_count, chunks, strides, padding: 0, more_padding: 0 }
    }

    /// Where the chunk with this index lies, in chunks.
    pub fn chunk_at(&self, index: usize) -> UVec3 {
        UVec3::splat(index as u32) / self.strides % self.chunks
    }

    /// The indices of the chunks from `low` up to `high`, cut at the world's edge.
    pub fn chunks_between(self, low: UVec3, high: UVec3) -> impl Iterator<Item = usize> {
        let high = high.min(self.chunks);
        let lines = (low.y..high.y).flat_map(move |y| (low.z..high.z).map(move |z| (y, z)));
        lines.flat_map(move |(y, z)| {
            (low.x..high.x).map(move |x| UVec3::new(x, y, z).dot(self.strides) as usize)
        })
    }
}

/// The size in chunks of a world of this size.
pub(crate) fn chunks_in(size: UVec3) -> UVec3 {
    size.map(|side| side.div_ceil(CHUNK_SIDE))
}

/// How many *tiles*, or columns of chunks, it has.
pub(crate) fn tile_count(size: UVec3) -> usize {
    (chunks_in(size).x * chunks_in(size).z) as usize
}

/// The `y` and `z` of a chunk's rows, in order.
pub(super) fn places_of_rows() -> impl Iterator<Item = UVec2> {
    (0..CHUNK_ROWS as u32).map(|row| {
        let (layer, slab) = (row / SLAB_DEPTH % CHUNK_SIDE, row / SLAB_DEPTH / CHUNK_SIDE);
        UVec2::new(layer, slab * SLAB_DEPTH + row % SLAB_DEPTH)
    })
}
