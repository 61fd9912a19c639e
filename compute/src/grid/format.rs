//! The cell format: how one world's codes lie in the GPU's buffers.

use std::ops::Range;
use std::sync::Arc;

use glam::UVec3;

use super::addressing::{GridShape, chunks_in, places_of_rows};
use super::palette::{NARROW_PLANES, Palette};
use super::row::{Planes, planes_of, stored_in};
use super::{CHUNK_ROWS, CHUNK_SIDE, Cells};

const WORD: usize = size_of::<u32>();
const NARROW: usize = NARROW_PLANES as usize;
/// The bytes of a chunk's first eight planes, which are adjacent in their buffer.
pub(super) const NARROW_CHUNK_BYTES: usize = CHUNK_ROWS * NARROW * WORD;

/// What it takes to make cells of a chunk's bytes, and bytes of its cells. On the host, a chunk is
/// the first eight planes of each row, and then the extra planes of each.
#[derive(Clone, PartialEq)]
pub struct CellFormat {
    /// Where the chunks are.
    pub shape: GridShape,
    /// What the planes mean.
    pub palette: Arc<Palette>,
}

impl CellFormat {
    /// The bytes in a chunk.
    pub fn chunk_bytes(&self) -> usize {
        CHUNK_ROWS * self.palette.planes() as usize * WORD
    }

    /// The chunks that hold the cells from `min` up to `max`.
    pub fn chunks_holding(&self, min: UVec3, max: UVec3) -> impl Iterator<Item = usize> {
        self.shape.chunks_between(min / CHUNK_SIDE, chunks_in(max))
    }

    /// Fills `words` with a chunk of the whole world's `cells`.
    pub(super) fn pack(&self, chunk: usize, cells: &Cells, words: &mut [u32]) {
        let (palette, extra) = (&*self.palette, self.extra_planes());
        let (narrow, extras) = words.split_at_mut(CHUNK_ROWS * NARROW);
        for (row, line) in self.lines(chunk, UVec3::ZERO, cells.size()).enumerate() {
            let mut stored = [palette.outside() as u16; 32];
            if let Some((y, z, xs)) = line {
                for (stored, &code) in stored.iter_mut().zip(&cells.line(y, z)[xs]) {
                    *stored = palette.stored(code) as u16;
                }
            }
            let planes = planes_of(&stored, palette);
            narrow[row * NARROW..][..NARROW].copy_from_slice(&planes[..NARROW]);
            extras[row * extra..][..extra].copy_from_slice(&planes[NARROW..][..extra]);
        }
    }

    /// Copies from a chunk's `bytes` whatever is in `cells`, a box of the world whose low corner is `min`.
    pub fn unpack(&self, chunk: usize, bytes: &[u8], cells: &mut Cells, min: UVec3) {
        let (palette, extra) = (&*self.palette, self.extra_planes());
        let (narrow, extras) = bytes.split_at(NARROW_CHUNK_BYTES);
        let mut last = None;
        for (row, line) in self.lines(chunk, min, min + cells.size()).enumerate() {
            let Some((y, z, xs)) = line else { continue };
            let mut planes = Planes::default();
            let (low, high) = bytemuck::cast_slice_mut(&mut planes).split_at_mut(NARROW * WORD);
            low.copy_from_slice(&narrow[row * NARROW * WORD..][..NARROW * WORD]);
            high[..extra * WORD].copy_from_slice(&extras[row * extra * WORD..][..extra * WORD]);
            // Most rows are air, like the one before.
            if last.as_ref().is_none_or(|(known, _)| *known != planes) {
                let code = |stored: u16| palette.code(stored.into()).unwrap_or_default();
                last = Some((planes, stored_in(&planes, palette).map(code)));
            }
            let Some((_, codes)) = &last else { continue };
            let line = &mut cells.line_mut(y - min.y, z - min.z)[xs.start - min.x as usize..];
            line[..xs.len()].copy_from_slice(&codes[xs.start % codes.len()..][..xs.len()]);
        }
    }

    pub(super) fn extra_planes(&self) -> usize {
        self.palette.planes() as usize - NARROW
    }

    /// The `y`, `z` and range of `x` of each of a chunk's rows, as far as it is from `min` up to `max`.
    fn lines(
        &self,
        chunk: usize,
        min: UVec3,
        max: UVec3,
    ) -> impl Iterator<Item = Option<(u32, u32, Range<usize>)>> {
        let low = self.shape.chunk_at(chunk) * CHUNK_SIDE;
        let xs = min.x.max(low.x) as usize..max.x.min(low.x + CHUNK_SIDE) as usize;
        places_of_rows().map(move |place| {
            let (y, z) = (low.y + place.x, low.z + place.y);
            ((min.y..max.y).contains(&y) && (min.z..max.z).contains(&z)).then(|| (y, z, xs.clone()))
        })
    }
}
