//! A box of ground that may still be on its way from the GPU.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use glam::UVec3;
use zandbak_compute::ground::{ArrivingPhases, ArrivingStreams};
use zandbak_compute::{Blast, GpuError, RecentBlast};

use crate::beest::GroundBox;
use crate::world::herd::EXCHANGE_TICKS;

/// A box that has been asked for. It can be waited for through a shared reference, as reading a
/// sandbox's world does.
pub(in crate::sandbox) struct Sample {
    /// Exactly one of these two is set.
    arriving: Mutex<Option<Arriving>>,
    ground: OnceLock<Result<Arc<GroundBox>, GpuError>>,
}

pub(in crate::sandbox) struct Arriving {
    pub world_size: UVec3,
    pub min: UVec3,
    pub size: UVec3,
    pub phases: ArrivingPhases,
    /// With the tick of the exchange that asked.
    pub motion: Option<(u64, ArrivingStreams)>,
}

impl Arriving {
    fn is_ready(&self) -> bool {
        self.phases.is_ready() && self.motion.as_ref().is_none_or(|(_, streams)| streams.is_ready())
    }

    fn take(self) -> Result<GroundBox, GpuError> {
        let mut ground =
            GroundBox::from_words(self.world_size, self.min, self.size, self.phases.take()?);
        if let Some((tick, motion)) = self.motion {
            let (streams, blasts) = motion.take()?;
            let is_new = |blast: &RecentBlast| {
                u64::from((tick as u32).wrapping_sub(blast.tick)) < EXCHANGE_TICKS
            };
            ground.streams = streams;
            ground.blasts = blasts
                .into_iter()
                .filter(is_new)
                .filter(|blast| blast.is_shielded == 0)
                .map(Blast::from)
                .collect();
        }
        Ok(ground)
    }
}

impl Sample {
    pub fn new(arriving: Arriving) -> Self {
        Self { arriving: Mutex::new(Some(arriving)), ground: OnceLock::new() }
    }

    /// Whether [`Sample::wait`] would return at once.
    pub fn has_arrived(&self) -> bool {
        self.arriving().as_ref().is_none_or(Arriving::is_ready)
    }

    /// The cells, waiting for them if need be.
    pub fn wait(&self) -> Result<Arc<GroundBox>, GpuError> {
        let ground = self.ground.get_or_init(|| {
            let lost = || GpuError::Lost("a sample of the ground never arrived".into());
            let arriving = self.arriving().take().ok_or_else(lost)?;
            arriving.take().map(Arc::new)
        });
        ground.clone()
    }

    fn arriving(&self) -> MutexGuard<'_, Option<Arriving>> {
        self.arriving.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
