//! Sets of codes, and the boolean expression that tests a whole row against one.

use std::ops::{BitAnd, BitOr, Not};

use super::Code;

/// A set of codes: bit `code % 32` of word `code / 32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CodeSet(pub [u32; 8]);

impl CodeSet {
    /// Whether it holds `code`.
    #[inline]
    pub fn contains(&self, code: Code) -> bool {
        self.0[usize::from(code / 32)] >> (code % 32) & 1 != 0
    }

    /// Adds `code`.
    pub fn insert(&mut self, code: Code) {
        self.0[usize::from(code / 32)] |= 1 << (code % 32);
    }

    /// Its codes, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Code> {
        (0..=Code::MAX).filter(move |&code| self.contains(code))
    }

    /// How many codes it holds.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A WGSL mask of the cells of `row` that are in the set. Codes not `in_use` may go either way.
    pub(super) fn expression(self, row: &str, in_use: Self) -> String {
        let truth: Vec<_> = (0..=Code::MAX)
            .map(|code| in_use.contains(code).then(|| self.contains(code)))
            .collect();
        split(row, &truth)
    }
}

const NONE: &str = "0u";
const EVERY: &str = "0xffffffffu";

/// Splits a truth table on its top bit, unless its halves agree wherever both matter.
fn split(row: &str, truth: &[Option<bool>]) -> String {
    if !truth.contains(&Some(true)) {
        return NONE.into();
    }
    if !truth.contains(&Some(false)) {
        return EVERY.into();
    }
    let (clear, set) = truth.split_at(truth.len() / 2);
    let halves = || clear.iter().zip(set);
    if halves().all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b)) {
        return split(row, &halves().map(|(a, b)| a.or(*b)).collect::<Vec<_>>());
    }
    let bit = clear.len().ilog2() as usize;
    let plane = format!("{row}.{}.{}", ["low", "high"][bit / 4], ["x", "y", "z", "w"][bit % 4]);
    match (split(row, clear).as_str(), split(row, set).as_str()) {
        (NONE, EVERY) => plane,
        (EVERY, NONE) => format!("~{plane}"),
        (NONE, set) => format!("({plane} & {set})"),
        (clear, NONE) => format!("(~{plane} & {clear})"),
        (EVERY, set) => format!("(~{plane} | {set})"),
        (clear, EVERY) => format!("({plane} | {clear})"),
        (clear, set) => format!("((~{plane} & {clear}) | ({plane} & {set}))"),
    }
}

impl FromIterator<Code> for CodeSet {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        let mut set = Self::default();
        codes.into_iter().for_each(|code| set.insert(code));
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
