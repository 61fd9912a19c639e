//! A box of bits, 64 cells along `x` to a word, so that a pass over 512³ is two million steps.

use glam::UVec3;

/// A set of cells. Whatever moves cells about relies on the outermost layer as a margin.
#[derive(Clone)]
pub struct Bits {
    /// The step from a word to its neighbour along each axis.
    pub strides: [usize; 3],
    pub words: Vec<u64>,
}

impl Bits {
    pub fn empty(size: UVec3) -> Self {
        let row = size.x.div_ceil(64) as usize;
        let layer = row * size.z as usize;
        Self { strides: [1, layer, row], words: vec![0; layer * size.y as usize] }
    }

    fn locate(&self, cell: UVec3) -> (usize, u64) {
        let [_, layer, row] = self.strides;
        (cell.y as usize * layer + cell.z as usize * row + cell.x as usize / 64, 1 << (cell.x % 64))
    }

    pub fn contains(&self, cell: UVec3) -> bool {
        let (word, bit) = self.locate(cell);
        self.words[word] & bit != 0
    }

    pub fn insert(&mut self, cell: UVec3) {
        let (word, bit) = self.locate(cell);
        self.words[word] |= bit;
    }

    pub fn toggle(&mut self, cell: UVec3) {
        let (word, bit) = self.locate(cell);
        self.words[word] ^= bit;
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The words of a line along `x`.
    pub fn line(&self, y: u32, z: u32) -> &[u64] {
        &self.words[self.locate(UVec3::new(0, y, z)).0..][..self.strides[2]]
    }

    /// The lowest cell of a word, if it has one.
    pub fn first_in(&self, word: usize) -> Option<UVec3> {
        let ([_, layer, row], bits) = (self.strides, self.words[word]);
        let x = (word % row * 64) as u32 + bits.trailing_zeros();
        (bits != 0).then(|| UVec3::new(x, (word / layer) as u32, (word % layer / row) as u32))
    }

    pub fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = combine(*word, other);
        }
        self
    }

    pub fn inverted(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self
    }

    /// Turns the ends of spans along an axis into the spans. Each line must have an even number.
    pub fn spans(mut self, axis: usize) -> Self {
        if axis == 0 {
            let mut carry = 0;
            for word in &mut self.words {
                *word = (0..6).fold(*word, |bits, step| bits ^ bits << (1 << step)) ^ carry;
                carry = 0_u64.wrapping_sub(*word >> 63);
            }
        } else {
            let stride = self.strides[axis];
            for at in stride..self.words.len() {
                self.words[at] ^= self.words[at - stride];
            }
        }
        self
    }

    /// With all 26 neighbours of each cell.
    pub fn dilated(self) -> Self {
        (0..3).fold(self, |bits, axis| {
            let stride = bits.strides[axis];
            let word = |at: usize| bits.words.get(at).copied().unwrap_or(0);
            let grown = |at: usize| {
                let (before, here, after) =
                    (word(at.wrapping_sub(stride)), word(at), word(at + stride));
                match axis {
                    0 => here | here << 1 | here >> 1 | before >> 63 | after << 63,
                    _ => before | here | after,
                }
            };
            Self { words: (0..bits.words.len()).map(grown).collect(), strides: bits.strides }
        })
    }
}
