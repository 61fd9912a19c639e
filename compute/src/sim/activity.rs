//! How awake a world is, for the host to see when it has come to rest.

use crate::gpu::Readback;
use crate::{DirtyBit, GpuError};

/// How awake the world is, on its way back from the GPU. No tick waits for it.
pub struct Activity {
    pub(super) dirty: Readback,
    pub(super) last_awake: Readback,
    pub(super) ticks_run: u32,
}

impl Activity {
    /// Whether [`Activity::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.dirty.is_ready() && self.last_awake.is_ready()
    }

    /// How many chunks are awake, and how many of the latest ticks found none awake.
    pub fn take(self) -> Result<(u32, u32), GpuError> {
        let dirty = self.dirty.take::<u32>()?;
        let awake = dirty.iter().filter(|&word| word & DirtyBit::Step as u32 != 0).count();
        Ok((awake as u32, self.ticks_run.wrapping_sub(self.last_awake.take::<u32>()?[0])))
    }
}
