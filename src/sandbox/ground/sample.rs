//! A box of ground that may still be on its way from the GPU.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use glam::UVec3;
use zandbak_compute::GpuError;
use zandbak_compute::ground::ArrivingPhases;

use crate::beest::GroundBox;

/// A box that has been asked for. It can be waited for through a shared reference, as reading a
/// sandbox's world does.
pub(in crate::sandbox) struct Sample {
    /// Exactly one of these two is set.
    arriving: Mutex<Option<Arriving>>,
    ground: OnceLock<Result<Arc<GroundBox>, GpuError>>,
}

pub(super) struct Arriving {
    pub world_size: UVec3,
    pub min: UVec3,
    pub size: UVec3,
    pub phases: ArrivingPhases,
}

impl Sample {
    pub(super) fn new(arriving: Arriving) -> Self {
        Self { arriving: Mutex::new(Some(arriving)), ground: OnceLock::new() }
    }

    /// Whether [`Sample::wait`] would return at once.
    pub fn has_arrived(&self) -> bool {
        self.arriving().as_ref().is_none_or(|arriving| arriving.phases.is_ready())
    }

    /// The cells, waiting for them if need be.
    pub fn wait(&self) -> Result<Arc<GroundBox>, GpuError> {
        let ground = self.ground.get_or_init(|| {
            let lost = || GpuError::Lost("a sample of the ground never arrived".into());
            let Arriving { world_size, min, size, phases } =
                self.arriving().take().ok_or_else(lost)?;
            Ok(Arc::new(GroundBox::from_words(world_size, min, size, phases.take()?)))
        });
        ground.clone()
    }

    fn arriving(&self) -> MutexGuard<'_, Option<Arriving>> {
        self.arriving.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
