//! What a family of passes is built from.

use super::{Bindings, Buffer, Gpu, GpuError, Kernel, Shader};
use crate::{Grid, Materials};

/// A world, and the buffers that several passes over it share.
#[derive(Clone)]
pub struct Workshop {
    /// The device.
    pub gpu: Gpu,
    /// The cells.
    pub grid: Grid,
    /// What they mean.
    pub materials: Materials,
    /// By the names of their WGSL variables. Of two with one name, the later is used.
    pub buffers: Vec<(&'static str, Buffer)>,
}

impl Workshop {
    /// A workshop whose passes share these `buffers`.
    pub fn new(
        gpu: &Gpu,
        grid: &Grid,
        materials: &Materials,
        buffers: Vec<(&'static str, Buffer)>,
    ) -> Self {
        Self { gpu: gpu.clone(), grid: grid.clone(), materials: materials.clone(), buffers }
    }

    /// The grid, a pass's `own` resources, and the shared buffers whose names those leave free.
    pub fn bindings<'a>(&'a self, own: &Bindings<'a>) -> Vec<(&'a str, wgpu::BindingResource<'a>)> {
        let mut bindings = self.grid.bindings(own);
        bindings.extend(self.buffers.iter().rev().map(|(name, buffer)| (*name, buffer.binding())));
        bindings
    }

    /// A compute entry point with those resources.
    pub fn kernel(&self, shader: &Shader, entry: &str, own: &Bindings) -> Result<Kernel, GpuError> {
        self.tuned_kernel(shader, entry, &[], own)
    }

    /// The same, with values for the shader's `override`s.
    pub fn tuned_kernel(
        &self,
        shader: &Shader,
        entry: &str,
        constants: &[(&str, f64)],
        own: &Bindings,
    ) -> Result<Kernel, GpuError> {
        self.gpu.program(shader, &self.materials)?.kernel(entry, constants, &self.bindings(own))
    }
}
