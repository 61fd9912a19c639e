//! The depth pass. Reads the last frame's visibility buffer and G-buffer, and writes each pixel's
//! distance to a texture that is read back. It is not in the frame, since a window never needs it.

use zandbak_compute::gpu::Readback;
use zandbak_compute::{Commands, GpuError, Module, wgsl};

use crate::common::whole_screen;
use crate::pass::Setup;
use crate::pipeline::{Attachments, Descriptor, Pipeline};
use crate::targets::Targets;
use crate::textures::{DISTANCE_FORMAT, target};

pub(super) const MODULE: Module = wgsl!("depth.wgsl").with(whole_screen);

pub(crate) struct Depth(Pipeline);

impl Depth {
    pub fn new(setup: &Setup) -> Result<Self, GpuError> {
        setup.pipeline(&MODULE, Descriptor::screen("measure_depth").to(DISTANCE_FORMAT)).map(Self)
    }

    pub fn read(
        &self,
        commands: &mut Commands,
        setup: &Setup,
        targets: &Targets,
    ) -> Result<Readback, GpuError> {
        let depth =
            target(&setup.context().gpu, "eye depth", targets.resolution(), DISTANCE_FORMAT);
        let bindings = setup.bindings(targets);
        self.0.cover(commands, &bindings, Attachments::cleared([depth.view()]))?;
        Ok(commands.read_texture(&depth))
    }
}
