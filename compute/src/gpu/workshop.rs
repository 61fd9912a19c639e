//! What a family of passes is built from.

use super::{Bindings, Buffer, Gpu, GpuError, Kernel, Shader};
use crate::{Grid, Materials};

/// A world, and the buffers that several passes over it share.
pub struct Workshop {
    /// The device.
    pub gpu: Gpu,
    /// The cells.
    pub grid: Grid,
    /// What they mean.
    pub materials: Materials,
    /// By the names of their WGSL variables.
    pub buffers: Vec<(&'static str, Buffer)>,
}

impl Workshop {
    /// The grid, a pass's `own` resources, and the shared buffers whose names those leave free.
    pub fn bindings<'a>(&'a self, own: &Bindings<'a>) -> Vec<(&'a str, wgpu::BindingResource<'a>)> {
        let mut bindings = self.grid.bindings(own);
        bindings.extend(self.buffers.iter().map(|(name, buffer)| (*name, buffer.binding())));
        bindings
    }

    /// A compute entry point with those resources.
    pub fn kernel(&self, shader: &Shader, entry: &str, own: &Bindings) -> Result<Kernel, GpuError> {
        self.gpu.program(shader, &self.materials)?.kernel(entry, &self.bindings(own))
    }
}
