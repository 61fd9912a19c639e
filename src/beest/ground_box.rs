//! A copy of the cells around one beest.

use glam::{IVec3, UVec3};
use zandbak_compute::Blast;
use zandbak_compute::ground::Stream;

use super::ground::{Footing, Ground, gather_neighbourhood};

/// A box of [`Footing`]s. Beyond the box, the ground goes on as the box ends.
#[derive(Clone, Debug, PartialEq)]
pub struct GroundBox {
    pub(crate) world_size: UVec3,
    pub(crate) min: UVec3,
    pub(crate) size: UVec3,
    /// Sixteen cells a word from the low end: x fastest, then z, then y. Open sky is left off.
    pub(crate) words: Vec<u32>,
    /// By `y`, `z` and then `x`.
    pub(crate) streams: Vec<Stream>,
    /// Those since the box before this one was read.
    pub(crate) blasts: Vec<Blast>,
}

impl GroundBox {
    /// Cells in a word. A box's width is a multiple of this.
    pub const WORD_CELLS: u32 = 16;

    /// Takes packed cells for the box of `size` whose low corner is `min`.
    pub fn from_words(world_size: UVec3, min: UVec3, size: UVec3, mut words: Vec<u32>) -> Self {
        let used = words.iter().rposition(|word| *word != 0).map_or(0, |last| last + 1);
        words.truncate(used);
        Self { world_size, min, size, words, streams: Vec::new(), blasts: Vec::new() }
    }

    /// Copies the cells from `min` up to `max`, and a few more along x, out of other ground.
    pub fn copy_of(ground: &impl Ground, min: UVec3, max: UVec3) -> Self {
        let size = (max - min).with_x((max.x - min.x).next_multiple_of(Self::WORD_CELLS));
        let mut words = vec![0; (size.element_product() / Self::WORD_CELLS) as usize];
        for index in 0..size.element_product() {
            let offset =
                UVec3::new(index % size.x, index / (size.x * size.z), index / size.x % size.z);
            let footing = ground.footing((min + offset).as_ivec3()) as u32;
            words[(index / Self::WORD_CELLS) as usize] |=
                footing << (2 * (index % Self::WORD_CELLS));
        }
        Self::from_words(ground.world_size(), min, size, words)
    }

    /// The low and high corners of its box, cut to the world.
    pub fn cells(&self) -> [UVec3; 2] {
        [self.min, self.min.saturating_add(self.size).min(self.world_size)]
    }

    /// Whether it is a box of a world of this size. One that was read from a file may not be.
    pub fn fits(&self, world_size: UVec3) -> bool {
        let room = world_size
            .with_x(world_size.x.next_multiple_of(Self::WORD_CELLS))
            .saturating_sub(self.min);
        self.world_size == world_size
            && self.size.x.is_multiple_of(Self::WORD_CELLS)
            && self.min.cmplt(world_size).all()
            && self.size.cmpgt(UVec3::ZERO).all()
            && self.size.cmple(room).all()
    }

    /// The cell at an offset into the box, and those after it in its row, from the low bits up.
    fn row_from(&self, offset: UVec3) -> u64 {
        let (offset, size) = (offset.as_usizevec3(), self.size.as_usizevec3());
        let index = (offset.y * size.z + offset.z) * size.x + offset.x;
        let (word, place) = (index / Self::WORD_CELLS as usize, index % Self::WORD_CELLS as usize);
        let load = |word: usize| u64::from(self.words.get(word).copied().unwrap_or(0));
        (load(word + 1) << 32 | load(word)) >> (2 * place)
    }
}

impl Ground for GroundBox {
    fn world_size(&self) -> UVec3 {
        self.world_size
    }

    fn footing_inside(&self, cell: UVec3) -> Footing {
        Footing::from_low_bits(self.row_from(cell.saturating_sub(self.min).min(self.size - 1)))
    }

    fn open_from(&self) -> u32 {
        let layers =
            (self.words.len() as u32).div_ceil(self.size.x / Self::WORD_CELLS * self.size.z);
        match layers {
            0 => 0,
            layers if layers < self.size.y => self.min.y + layers,
            _ => self.world_size.y,
        }
    }

    fn stream_at(&self, cell: IVec3) -> Option<Stream> {
        let order = |lump: UVec3| [lump.y, lump.z, lump.x];
        let lump = order(cell.as_uvec3() / Stream::SIDE);
        let found = self.streams.binary_search_by_key(&lump, |stream| order(stream.lump));
        found.ok().map(|at| self.streams[at])
    }

    fn neighbourhood(&self, centre: IVec3) -> u64 {
        let low = centre.saturating_sub(self.min.as_ivec3() + 1);
        if low.min_element() < 0 || centre.cmpge(self.cells()[1].as_ivec3() - 1).any() {
            return gather_neighbourhood(self, centre);
        }
        let three_cells =
            |row: u32| self.row_from(low.as_uvec3() + UVec3::new(0, row / 3, row % 3)) & 0b11_1111;
        (0..9).fold(0, |bits, row| bits | three_cells(row) << (6 * row))
    }
}
