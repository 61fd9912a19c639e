//! The grid on the host, on its way from or to a file.

use glam::UVec3;

use super::{beyond_limit, check_size};
use crate::{Code, GpuError};

/// A box of cell codes: `x` fastest, then `z`, then `y`.
#[derive(Clone, PartialEq, Eq)]
pub struct Cells {
    size: UVec3,
    codes: Vec<Code>,
}

impl Cells {
    /// A box of one code.
    pub fn filled(size: UVec3, code: Code) -> Self {
        Self { size, codes: vec![code; size.as_usizevec3().element_product()] }
    }

    /// The same for a whole world, which may be too large for any adapter or for the host.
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

    /// Wraps `codes`, if there is one for each cell.
    pub fn from_codes(size: UVec3, codes: Vec<Code>) -> Option<Self> {
        (codes.len() == size.as_usizevec3().element_product()).then_some(Self { size, codes })
    }

    /// The box's size.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The code of a cell in the box.
    #[inline]
    pub fn get(&self, cell: UVec3) -> Code {
        self.line(cell.y, cell.z)[cell.x as usize]
    }

    /// Sets the code of a cell in the box.
    #[inline]
    pub fn set(&mut self, cell: UVec3, code: Code) {
        self.line_mut(cell.y, cell.z)[cell.x as usize] = code;
    }

    /// The cells along `x` at this height and depth.
    #[inline]
    pub fn line(&self, y: u32, z: u32) -> &[Code] {
        &self.codes[self.line_range(y, z)]
    }

    /// The same, to change.
    #[inline]
    pub fn line_mut(&mut self, y: u32, z: u32) -> &mut [Code] {
        let range = self.line_range(y, z);
        &mut self.codes[range]
    }

    /// Every code.
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// Every code, to change.
    pub fn codes_mut(&mut self) -> &mut [Code] {
        &mut self.codes
    }

    /// Every cell's position and code, in the order of [`Cells::codes`].
    pub fn iter(&self) -> impl Iterator<Item = (UVec3, Code)> {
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

impl std::fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Cells({})", self.size)
    }
}
