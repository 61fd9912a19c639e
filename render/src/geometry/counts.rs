//! How much work a frame was.

use zandbak_compute::GpuError;
use zandbak_compute::gpu::Readback;

use super::cull::Draws;

/// The work in a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Chunks whose faces were built again.
    pub remeshed_chunks: u32,
    /// Quads in the camera's view. A box counts as six.
    pub quads_drawn: u64,
    /// Meshes and caps that were drawn as boxes.
    pub boxes_drawn: u32,
}

/// [`Counts`] on their way back from the GPU. No frame waits for them.
pub struct PendingCounts {
    pub(super) remeshed: Readback,
    pub(super) draws: Readback,
}

impl PendingCounts {
    /// Whether [`PendingCounts::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.remeshed.is_ready() && self.draws.is_ready()
    }

    /// The counts, waiting for them if need be.
    pub fn take(self) -> Result<Counts, GpuError> {
        let draws: Vec<Draws> = self.draws.take()?;
        Ok(Counts {
            remeshed_chunks: self.remeshed.take()?[0],
            quads_drawn: draws.iter().map(Draws::quads_drawn).sum(),
            boxes_drawn: draws.iter().map(|draws| draws.boxes[1]).sum(),
        })
    }
}
