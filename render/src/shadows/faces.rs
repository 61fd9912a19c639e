//! The shadows of cells. Reads the opaque faces, and starts `shadow_map` with their depth. It is
//! the geometry passes again, from the sun's view, so it has no shader of its own.

use zandbak_compute::GpuError;

use crate::pass::{Recorder, Setup};

pub(crate) fn build(_: &Setup) -> Result<Recorder, GpuError> {
    Ok(Box::new(|commands, frame| {
        let (slice, shadow_map) = (frame.scene.camera.slice, frame.targets.shadow_map.view());
        frame.setup.geometry.draw_shadow(commands, frame.shadow_from_world, slice, shadow_map);
        Ok(())
    }))
}
