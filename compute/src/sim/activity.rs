//! How awake a world is, for the host to see when it has come to rest.

use crate::gpu::Readback;
use crate::{DirtyBit, GpuError};

/// How awake the world is, on its way back from the GPU. No tick waits for it.
pub struct Activity {
    pub(super) dirty: Readback,
    pub(super) last_awake: Readback,
    pub(super) flying: Readback,
    pub(super) ticks_run: u32,
}

/// The same, once it has arrived.
#[derive(Clone, Copy, Debug)]
pub struct Awake {
    /// How many chunks are awake.
    pub chunks: u32,
    /// How many of the latest ticks found none awake.
    pub quiet_ticks: u32,
    /// How many cells are in flight.
    pub flying: u32,
}

impl Activity {
    /// Whether [`Activity::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.dirty.is_ready() && self.last_awake.is_ready() && self.flying.is_ready()
    }

    /// It waits if need be.
    pub fn take(self) -> Result<Awake, GpuError> {
        let dirty = self.dirty.take::<u32>()?;
        let awake = dirty.iter().filter(|&word| word & DirtyBit::Step as u32 != 0).count();
        Ok(Awake {
            chunks: awake as u32,
            quiet_ticks: self.ticks_run.wrapping_sub(self.last_awake.take::<u32>()?[0]),
            flying: self.flying.take::<u32>()?[0],
        })
    }
}
