//! Thirty-two cells as bit planes, and the transposition from and to bytes.

use glam::UVec4;

use crate::{Code, wgsl_struct};

wgsl_struct! {
    /// Thirty-two cells along `x`. Bit `x` of plane `n` is bit `n` of cell `x`'s code.
    pub struct Row {
        /// Planes 0 to 3.
        pub low: UVec4,
        /// Planes 4 to 7.
        pub high: UVec4,
    }
}

impl Row {
    /// The row that holds these codes.
    #[inline]
    pub fn from_codes(codes: &[Code; 32]) -> Self {
        // Cell 8a + b goes to byte a of word b, where `transpose` wants it.
        let words =
            std::array::from_fn(|b| u32::from_le_bytes(std::array::from_fn(|a| codes[8 * a + b])));
        bytemuck::cast(transpose(words))
    }

    /// The codes that it holds.
    #[inline]
    pub fn codes(self) -> [Code; 32] {
        let words = transpose(bytemuck::cast(self));
        std::array::from_fn(|x| words[x % 8].to_le_bytes()[x / 8])
    }
}

/// Transposes four 8x8 bit matrices at once: one in each byte of the words.
#[inline]
fn transpose(mut words: [u32; 8]) -> [u32; 8] {
    for (distance, mask) in [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f)] {
        words = std::array::from_fn(|at| {
            let (own, other) = (words[at], words[at ^ distance]);
            if at & distance == 0 {
                own & mask | (other & mask) << distance
            } else {
                own & !mask | (other & !mask) >> distance
            }
        });
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::hash;

    #[test]
    fn each_plane_holds_one_bit_of_every_code() {
        let codes = std::array::from_fn(|x| hash(x as u32 + 1) as u8);
        let row = Row::from_codes(&codes);
        let planes: [u32; 8] = bytemuck::cast(row);
        for (x, code) in codes.iter().enumerate() {
            for (bit, plane) in planes.iter().enumerate() {
                assert_eq!(plane >> x & 1, u32::from(code >> bit & 1));
            }
        }
        assert_eq!(row.codes(), codes);
    }
}
