//! The depth pass. Reads the last frame's visibility buffer and coats, and writes each pixel's
//! distance to a texture that is read back. It is not in the frame, since a window never needs it.

use zandbak_compute::gpu::Readback;
use zandbak_compute::{Commands, GpuError, Shader, part};

use super::NEAREST;
use crate::painter::{Onto, Painter, Style};
use crate::pass::Setup;
use crate::targets::Targets;
use crate::textures::{DISTANCE_FORMAT, target};

pub(crate) const SHADER: Shader = Shader { label: "depth", parts: &[NEAREST, part!("depth.wgsl")] };

pub(crate) struct Depth(Painter);

impl Depth {
    pub fn new(setup: &Setup) -> Result<Self, GpuError> {
        setup.painter(&SHADER, Style::screen("measure_depth").to(DISTANCE_FORMAT)).map(Self)
    }

    pub fn read(
        &self,
        commands: &mut Commands,
        setup: &Setup,
        targets: &Targets,
    ) -> Result<Readback, GpuError> {
        let depth = target(&setup.shop.gpu, "eye depth", targets.resolution(), DISTANCE_FORMAT);
        let bindings = setup.bindings(&targets.bindings());
        self.0.cover(commands, &bindings, Onto::cleared([depth.view()]))?;
        Ok(commands.read_texture(&depth))
    }
}
