//! The grid on the host, on its way from or to a file.

use glam::UVec3;

use super::limits::{beyond_limit, check_size};
use crate::materials::{CODES, CodeSet};
use crate::{Code, GpuError};

/// A box of cell codes, or of public ids as `Cells<u8>`: `x` fastest, then `z`, then `y`.
#[derive(Clone, PartialEq, Eq)]
pub struct Cells<T = Code> {
    size: UVec3,
    codes: Vec<T>,
}

impl Cells {
    /// A whole world of one code, which may be too large for any adapter or for the host.
    pub fn for_world(size: UVec3, code: Code) -> Result<Self, GpuError> {
        check_size(size, None)?;
        let count = size.as_usizevec3().element_product();
        let mut codes = bytemuck::try_zeroed_vec(count)
            .map_err(|()| beyond_limit(size, "cannot be copied: there is not enough memory"))?;
        // Zeroed memory is not taken until it is written.
        if code != 0 {
            codes.fill(code);
        }
        Ok(Self { size, codes })
    }

    /// The codes that are in it.
    pub fn code_set(&self) -> CodeSet {
        let mut is_there = [false; CODES];
        for codes in self.codes.chunks(64) {
            // Most of a world is long stretches of air.
            let is_uniform = codes[1..] == codes[..codes.len() - 1];
            let distinct = if is_uniform { &codes[..1] } else { codes };
            distinct.iter().for_each(|&code| is_there[usize::from(code) % CODES] = true);
        }
        (0..).zip(is_there).filter_map(|(code, is_there)| is_there.then_some(code)).collect()
    }
}

impl<T: Copy> Cells<T> {
    /// A box of one code.
    pub fn filled(size: UVec3, code: T) -> Self {
        Self { size, codes: vec![code; size.as_usizevec3().element_product()] }
    }

    /// Wraps `codes`, if there is one for each cell.
    pub fn from_codes(size: UVec3, codes: Vec<T>) -> Option<Self> {
        (codes.len() == size.as_usizevec3().element_product()).then_some(Self { size, codes })
    }

    /// The box's size.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The code of a cell in the box.
    #[inline]
    pub fn get(&self, cell: UVec3) -> T {
        self.line(cell.y, cell.z)[cell.x as usize]
    }

    /// Sets the code of a cell in the box.
    #[inline]
    pub fn set(&mut self, cell: UVec3, code: T) {
        self.line_mut(cell.y, cell.z)[cell.x as usize] = code;
    }

    /// The cells along `x` at this height and depth.
    #[inline]
    pub fn line(&self, y: u32, z: u32) -> &[T] {
        &self.codes[self.line_range(y, z)]
    }

    /// The same, to change.
    #[inline]
    pub fn line_mut(&mut self, y: u32, z: u32) -> &mut [T] {
        let range = self.line_range(y, z);
        &mut self.codes[range]
    }

    /// Every code.
    pub fn codes(&self) -> &[T] {
        &self.codes
    }

    /// Every code, to change.
    pub fn codes_mut(&mut self) -> &mut [T] {
        &mut self.codes
    }

    /// Every cell's position and code, in the order of [`Cells::codes`].
    pub fn iter(&self) -> impl Iterator<Item = (UVec3, T)> {
        let lines = (0..self.size.y).flat_map(|y| (0..self.size.z).map(move |z| (y, z)));
        lines.flat_map(|(y, z)| {
            (0..).zip(self.line(y, z)).map(move |(x, &code)| (UVec3::new(x, y, z), code))
        })
    }

    #[inline]
    fn line_range(&self, y: u32, z: u32) -> std::ops::Range<usize> {
        let start = (y as usize * self.size.z as usize + z as usize) * self.size.x as usize;
        start..start + self.size.x as usize
    }
}

impl<T> std::fmt::Debug for Cells<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Cells({})", self.size)
    }
}
