//! A patch of ground that may still be on its way from the GPU.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use glam::UVec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zandbak_compute::GpuError;
use zandbak_compute::ground::ArrivingPhases;

use crate::beest::GroundBox;

/// Clones share the read-back, so a copy of a world's state can be taken without waiting for it.
#[derive(Clone)]
pub(super) struct Sample(Arc<Shared>);

struct Shared {
    /// Exactly one of these two is set.
    arriving: Mutex<Option<Arriving>>,
    patch: OnceLock<Result<GroundBox, GpuError>>,
}

/// A box that has been asked for, in commands that have been submitted.
pub(super) struct Arriving {
    pub world_size: UVec3,
    pub min: UVec3,
    pub size: UVec3,
    pub phases: ArrivingPhases,
}

impl Sample {
    pub fn new(arriving: Arriving) -> Self {
        Self(Arc::new(Shared { arriving: Mutex::new(Some(arriving)), patch: OnceLock::new() }))
    }

    /// Whether [`Sample::patch`] would return at once.
    pub fn has_arrived(&self) -> bool {
        self.arriving().as_ref().is_none_or(|arriving| arriving.phases.is_ready())
    }

    /// The cells, waiting for them if need be.
    pub fn patch(&self) -> Result<&GroundBox, GpuError> {
        let patch = self.0.patch.get_or_init(|| {
            let lost = || GpuError::Lost("a sample of the ground never arrived".into());
            let Arriving { world_size, min, size, phases } =
                self.arriving().take().ok_or_else(lost)?;
            Ok(GroundBox::from_words(world_size, min, size, phases.take()?))
        });
        patch.as_ref().map_err(GpuError::clone)
    }

    fn arriving(&self) -> MutexGuard<'_, Option<Arriving>> {
        self.0.arriving.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for Sample {
    fn eq(&self, other: &Self) -> bool {
        self.patch().ok() == other.patch().ok()
    }
}

impl std::fmt::Debug for Sample {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Sample({:?})", self.patch().map(GroundBox::cells))
    }
}

impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.patch().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sample {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let patch = OnceLock::from(Ok(GroundBox::deserialize(deserializer)?));
        Ok(Self(Arc::new(Shared { arriving: Mutex::new(None), patch })))
    }
}
