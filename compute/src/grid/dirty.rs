//! Dirty bits: how each pass learns which chunks have changed since it last looked.

use super::{CHUNK_SIDE, Grid};
use crate::{GpuError, Module, wgsl};

/// A pass's bits in each chunk's word of [`Grid::dirty`].
///
/// A writer sets them for every chunk that holds or borders a cell that it changed, and each reader
/// clears its own as it takes them.
#[derive(Clone, Copy)]
#[repr(u32)]
#[allow(missing_docs, reason = "the names are those of the passes")]
pub enum DirtyBit {
    /// A bit for each of the eight block offsets. A chunk with none of them set is asleep.
    Step = 0xff,
    /// A bit for each band, from the lowest. Only a change over, in or under one sets it.
    Fall = 0xf << 28,
    /// What fell on one tick may slide or flow on the next, so this sets those passes' bits again.
    Recheck = 1 << 8,
    Flow = 1 << 9,
    Faces = 1 << 10,
    Light = 1 << 11,
    Snapshot = 1 << 12,
    Census = 1 << 13,
    Sources = 1 << 14,
    Heat = 1 << 20,
    /// Two bits, which take turns.
    Slopes = 3 << 15,
    Solids = 1 << 24,
    Wind = 1 << 17,
}

/// The layers of a *band*: the part of a chunk by which the fall pass wakes.
pub(crate) const BAND: u32 = CHUNK_SIDE / (DirtyBit::Fall as u32).count_ones();

pub(super) const MODULE: Module = wgsl!("dirty.wgsl").with(|_, out| {
    out.constant("BAND", BAND as i32)
        .constant("DIRTY_STEP", DirtyBit::Step as u32)
        .constant("DIRTY_FALL", DirtyBit::Fall as u32)
        .constant("DIRTY_RECHECK", DirtyBit::Recheck as u32)
        .constant("DIRTY_HEAT", DirtyBit::Heat as u32)
        .constant("DIRTY_FLOW", DirtyBit::Flow as u32)
        .constant("DIRTY_SLOPES", DirtyBit::Slopes as u32)
        .constant("DIRTY_SOLIDS", DirtyBit::Solids as u32)
        .constant("DIRTY_WIND", DirtyBit::Wind as u32)
        .constant("DIRTY_FACES", DirtyBit::Faces as u32)
        .constant("DIRTY_LIGHT", DirtyBit::Light as u32)
        .constant("DIRTY_SNAPSHOT", DirtyBit::Snapshot as u32)
        .constant("DIRTY_CENSUS", DirtyBit::Census as u32)
        .constant("DIRTY_SOURCES", DirtyBit::Sources as u32);
});

impl Grid {
    /// Marks every chunk as changed.
    pub fn mark_all_dirty(&self) {
        self.gpu.queue.write_buffer(&self.dirty, 0, &vec![0xff; self.dirty.size() as usize]);
    }

    /// Sets these bits for every chunk.
    pub(crate) fn mark_all(&self, bits: u32) -> Result<(), GpuError> {
        self.rewrite_dirty_bits(|words| words.iter_mut().for_each(|word| *word |= bits))
    }

    /// Nothing can be submitted between the read and the write, so no pass's mark is lost.
    pub(super) fn rewrite_dirty_bits(
        &self,
        rewrite: impl FnOnce(&mut [u32]),
    ) -> Result<(), GpuError> {
        let mut words = self.gpu.read::<u32>(&self.dirty)?;
        rewrite(&mut words);
        self.gpu.queue.write_buffer(&self.dirty, 0, bytemuck::cast_slice(&words));
        Ok(())
    }
}
