//! What a draw pass is, what it is built from, and what it is given for each frame.

use glam::Mat4;
use wgpu::BufferUsages;
use zandbak_compute::gpu::{Bindings, Resource, WgslType};
use zandbak_compute::{
    Buffer, Commands, Gpu, GpuError, Grid, Materials, Module, PassContext, Schedule, Task,
};

use crate::common::Common;
use crate::pipeline::{Descriptor, Pipeline};
use crate::targets::Targets;
use crate::{Geometry, Quality, Scene, maps};

/// An entry in the frame's list. It is called again for each quality, so whatever must outlive
/// that belongs in [`Setup`].
pub(crate) type DrawPass = fn(&Setup) -> Result<Recorder, GpuError>;

/// A draw pass that has been compiled, and records its part of each frame.
pub(crate) type Recorder =
    Box<dyn FnMut(&mut Commands, &Frame) -> Result<(), GpuError> + Send + Sync>;

/// The simulation's fields that shaders read.
const FIELDS: [&str; 6] =
    ["fall_speeds", "flow_surfaces", "flyers", "recent_blasts", "temperatures", "wind_drift"];
/// The zeros that stand in for one are as long as the largest struct that it starts with.
const ABSENT_WORDS: usize = 1024;

/// What lasts from frame to frame.
pub(crate) struct Setup {
    pub quality: Quality,
    pub common: Common,
    pub maps: Schedule,
    pub geometry: Geometry,
    absent_field: Buffer,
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
        map_tasks: &'static [Task],
    ) -> Result<Self, GpuError> {
        let geometry = Geometry::new(gpu, grid, materials)?;
        let absent_field = gpu.storage::<u32>("absent field", ABSENT_WORDS);
        let mut context = crate::context(gpu, grid, materials)
            .with([("mesh_ages", geometry.faces().ages.clone())])?
            .with(FIELDS.map(|name| (name, absent_field.clone())))?
            .with(maps::textures(gpu, grid))?;
        let common = Common::new(&mut context)?;
        let maps = Schedule::new(context, map_tasks)?;
        Ok(Self { quality, common, maps, geometry, absent_field })
    }

    /// Binds these fields, unless they are bound already. A simulation gains some as it runs.
    pub fn follow(&mut self, fields: &[(&'static str, Buffer)]) -> Result<(), GpuError> {
        for name in FIELDS {
            let given = fields.iter().find(|(given, _)| *given == name);
            let buffer = given.map_or(&self.absent_field, |(_, buffer)| buffer);
            if **buffer != *self.maps.buffer(name)? {
                self.maps.context.resources.replace(name, buffer.clone())?;
                self.maps.refresh()?;
            }
        }
        Ok(())
    }

    /// The world, with the common resources and the maps.
    pub fn context(&self) -> &PassContext {
        &self.maps.context
    }

    /// Every resource here and in `targets`, by its name in WGSL.
    pub fn bindings<'a>(&'a self, targets: &'a Targets) -> Vec<(&'a str, Resource)> {
        let mut bindings = self.context().resources.bindings();
        bindings.extend(targets.bindings());
        bindings.extend(self.geometry.visibility().bindings());
        bindings.push(("rods", self.common.rods.buffer.clone().into()));
        bindings
    }

    /// A render pipeline with the quality's overrides.
    pub fn pipeline(&self, module: &Module, descriptor: Descriptor) -> Result<Pipeline, GpuError> {
        Pipeline::new(self.context(), module, descriptor.overriding(self.quality.overrides()))
    }
}

impl<'a> Frame<'a> {
    /// The depth of the nearest opaque surface so far.
    pub fn depth(&self) -> &'a wgpu::TextureView {
        self.setup.geometry.visibility().depth.view()
    }

    /// The frame's resources, and one more.
    pub fn bindings_with(&self, name: &'a str, resource: Resource) -> Vec<(&'a str, Resource)> {
        [&[(name, resource)], self.bindings].concat()
    }
}

/// A storage buffer that holds indirect arguments.
pub(crate) fn arguments<T: WgslType>(gpu: &Gpu, label: &str, count: usize) -> Buffer {
    let layout = format!("{}array<{}>", T::declaration(), T::name());
    let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
    gpu.buffer(label, layout, (count * size_of::<T>()) as u64, usage)
}
