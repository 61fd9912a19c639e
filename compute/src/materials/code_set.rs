//! Sets of codes.

use std::ops::{BitAnd, BitOr, Not, Range};

use super::{CODES, Code};

/// A set of codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CodeSet([u64; CODES / 64]);

impl CodeSet {
    /// Whether it holds `code`.
    #[inline]
    pub fn contains(&self, code: Code) -> bool {
        self.0.get(usize::from(code / 64)).is_some_and(|word| word >> (code % 64) & 1 != 0)
    }

    /// Adds `code`.
    #[inline]
    pub fn insert(&mut self, code: Code) {
        self.0[usize::from(code / 64)] |= 1 << (code % 64);
    }

    /// Its codes, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Code> {
        let words = (0..).step_by(64).zip(self.0).filter(|&(_, word)| word != 0);
        words.flat_map(|(first, word)| {
            (0..64).filter(move |bit| word >> bit & 1 != 0).map(move |bit| first + bit)
        })
    }

    /// How many codes it holds.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it holds every code of `other`.
    pub fn holds_all(&self, other: Self) -> bool {
        (other & !*self).is_empty()
    }
}

impl Default for CodeSet {
    fn default() -> Self {
        Self([0; CODES / 64])
    }
}

impl FromIterator<Code> for CodeSet {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        let mut set = Self::default();
        codes.into_iter().for_each(|code| set.insert(code));
        set
    }
}

/// A word at a time, since every rule makes several sets of all the codes.
impl FromIterator<Range<Code>> for CodeSet {
    fn from_iter<I: IntoIterator<Item = Range<Code>>>(ranges: I) -> Self {
        let mut set = Self::default();
        for Range { mut start, end } in ranges {
            while start < end {
                let length = (end - start).min(64 - start % 64);
                set.0[usize::from(start / 64)] |= u64::MAX >> (64 - length) << (start % 64);
                start += length;
            }
        }
        set
    }
}

impl BitOr for CodeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl BitAnd for CodeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        !(!self | !other)
    }
}

impl Not for CodeSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_of_ranges_holds_their_codes_across_words() {
        let ranges = [3..3, 5..9, 60..200, 256..320, 2000..CODES as Code];
        let one_by_one: CodeSet = ranges.clone().into_iter().flatten().collect();
        assert_eq!(CodeSet::from_iter(ranges), one_by_one);
    }
}
