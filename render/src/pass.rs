//! What a pass of the frame is, what it is built from, and what it is given for each frame.

use glam::Mat4;
use zandbak_compute::PassContext;
use zandbak_compute::gpu::Bindings;
use zandbak_compute::{Commands, Gpu, GpuError, Grid, Kernel, Materials, Shader};

use crate::common::Common;
use crate::maps::Maps;
use crate::painter::{Painter, Style};
use crate::targets::Targets;
use crate::{Geometry, Quality, Scene};

/// An entry in the frame's list.
pub(crate) struct Pass {
    /// For the test that validates and translates every shader.
    pub shaders: &'static [&'static Shader],
    /// It is called again for each quality, so whatever must outlive that belongs in [`Setup`].
    pub build: fn(&Setup) -> Result<Recorder, GpuError>,
}

/// A pass that has been compiled, and records its part of each frame.
pub(crate) type Recorder =
    Box<dyn FnMut(&mut Commands, &Frame) -> Result<(), GpuError> + Send + Sync>;

/// What lasts from frame to frame.
pub(crate) struct Setup {
    pub shop: PassContext,
    pub quality: Quality,
    pub common: Common,
    pub maps: Maps,
    pub geometry: Geometry,
}

/// The frame that is being recorded.
pub(crate) struct Frame<'a> {
    pub setup: &'a Setup,
    pub scene: &'a Scene<'a>,
    pub targets: &'a Targets,
    pub output: &'a wgpu::TextureView,
    /// Everything in `setup` and `targets`.
    pub bindings: &'a Bindings<'a>,
    pub shadow_from_world: Mat4,
}

impl Setup {
    pub fn new(
        gpu: &Gpu,
        grid: &Grid,
        materials: &Materials,
        quality: Quality,
    ) -> Result<Self, GpuError> {
        let geometry = Geometry::new(gpu, grid, materials)?;
        let ages = [("mesh_ages", geometry.faces().ages.clone())];
        let shop = PassContext::new(gpu, grid, materials).with(ages)?;
        let (common, maps) = (Common::new(gpu, materials), Maps::new(gpu, grid));
        Ok(Self { shop, quality, common, maps, geometry })
    }

    /// `own`, and then every resource here, by its name in WGSL.
    pub fn bindings<'a>(&'a self, own: &Bindings<'a>) -> Vec<(&'a str, wgpu::BindingResource<'a>)> {
        self.shop.bindings(&[own, &self.common.bindings(), &self.maps.bindings()].concat())
    }

    /// A compute entry point with those resources.
    pub fn kernel(&self, shader: &Shader, entry: &str, own: &Bindings) -> Result<Kernel, GpuError> {
        self.shop.program(shader)?.kernel(entry, &[], &self.bindings(own))
    }

    /// A render pipeline with the quality's overrides.
    pub fn painter(&self, shader: &Shader, style: Style) -> Result<Painter, GpuError> {
        Painter::new(&self.shop, shader, style.overriding(self.quality.overrides()))
    }
}

impl<'a> Frame<'a> {
    /// The frame's resources, and one more.
    pub fn bindings_with(
        &self,
        name: &'a str,
        resource: wgpu::BindingResource<'a>,
    ) -> Vec<(&'a str, wgpu::BindingResource<'a>)> {
        [&[(name, resource)], self.bindings].concat()
    }
}
