//! Dirty bits: how each pass learns which chunks have changed since it last looked.

use crate::{Module, wgsl};

/// A pass's bits in each chunk's word of [`super::Grid::dirty`].
///
/// A writer sets the whole word for every chunk that holds or borders a cell that it changed, and
/// each reader clears its own bits as it takes them.
#[derive(Clone, Copy)]
#[repr(u32)]
#[allow(missing_docs, reason = "the names are those of the passes")]
pub enum DirtyBit {
    /// A bit for each of the eight block offsets. A chunk with none of them set is asleep.
    Step = 0xff,
    Fall = 1 << 8,
    SpillAlongX = 1 << 9,
    SpillAlongZ = 1 << 10,
    Faces = 1 << 11,
    Light = 1 << 12,
    Snapshot = 1 << 13,
    Census = 1 << 14,
}

pub(super) const MODULE: Module = wgsl!("dirty.wgsl").with(|_, out| {
    out.constant("DIRTY_STEP", DirtyBit::Step as u32)
        .constant("DIRTY_FALL", DirtyBit::Fall as u32)
        .constant("DIRTY_SPILL_X", DirtyBit::SpillAlongX as u32)
        .constant("DIRTY_SPILL_Z", DirtyBit::SpillAlongZ as u32)
        .constant("DIRTY_FACES", DirtyBit::Faces as u32)
        .constant("DIRTY_LIGHT", DirtyBit::Light as u32)
        .constant("DIRTY_CENSUS", DirtyBit::Census as u32);
});
