//! From faces to a visibility buffer: culling, levels of detail and rasterising, all on the GPU.
//!
//! A mesh is drawn as its quads or, where those would outnumber its pixels, as one box whose
//! pixels trace its cells. Both show the same faces, so no crack can open between them.

mod boxes;
mod counts;
mod cull;
mod gather;
mod horizon;
mod lens;
mod options;
mod plan;
mod quads;
mod raster;
mod stage;
mod surfaces;

use glam::{Mat4, UVec2};
use wgpu::BufferUsages;
use zandbak_compute::PassContext;
use zandbak_compute::faces::{Faces, Layer};
use zandbak_compute::gpu::{WgslStruct, largest_buffer};
use zandbak_compute::{Buffer, Commands, Gpu, GpuError, Grid, Materials, Program};

pub use counts::{Counts, PendingCounts};
use cull::{Cull, Draws};
use lens::Lens;
pub use options::GeometryOptions;
use plan::{Plan, Planner, Policy, Sighting};
use raster::Raster;
use stage::Stage;
pub use surfaces::{SURFACES, Surfaces};

use crate::painter::Onto;
use crate::pass::{Pass, Recorder, Setup};
use crate::textures::resolution_of;
use crate::{Camera, Slice};

/// [`Geometry::draw`], as an entry in the frame's list.
pub(crate) const PASS: Pass = Pass {
    shaders: &[
        &plan::SHADER,
        &cull::SHADER,
        &gather::SHADER,
        &horizon::SHADER,
        &quads::SHADER,
        &boxes::SOLID_SHADER,
        &boxes::CLEAR_SHADER,
    ],
    build,
};

const GROUP_SIZE: u32 = 64;

/// A world's faces, and the passes that draw them. A grid can have only one at a time.
pub struct Geometry {
    faces: Faces,
    shop: PassContext,
    lens: Buffer,
    plan: Buffer,
    draws: Buffer,
    planner: Planner,
    horizon: Program,
    cull: Cull,
    raster: Raster,
}

impl Geometry {
    /// Prepares to draw `grid`. The first update meshes all of it.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        Self::with_options(gpu, grid, materials, GeometryOptions::default())
    }

    /// The same, for a benchmark or a test.
    pub fn with_options(
        gpu: &Gpu,
        grid: &Grid,
        materials: &Materials,
        options: GeometryOptions,
    ) -> Result<Self, GpuError> {
        let faces = Faces::new(gpu, grid, materials, options.faces)?;
        let (chunks, limits) = (grid.chunk_count(), gpu.device.limits());
        let held = faces.quads.size() / size_of::<u32>() as u64;
        let listable = largest_buffer(&limits) / size_of::<UVec2>() as u64 - 1;
        let most_quads = held.min(listable).min(options.most_quads.into()) as u32;
        let lens = gpu.uniform::<Lens>("lens", &bytemuck::Zeroable::zeroed());
        let plan = arguments::<Plan>(gpu, "geometry plan", 1);
        let draws = arguments::<Draws>(gpu, "draw arguments", Stage::ALL.len());
        let buffers = vec![
            ("meshes", faces.meshes.clone()),
            ("quads", faces.quads.clone()),
            ("opaque_masks", faces.masks.clone()),
            ("lens", lens.clone()),
            ("plan", plan.clone()),
            ("draws", draws.clone()),
            ("sightings", gpu.storage::<Sighting>("sightings", 2 * chunks)),
            ("horizon", gpu.storage::<f32>("horizon", horizon::most_tiles(&limits))),
            ("listed_quads", gpu.storage::<UVec2>("listed quads", 1 + most_quads as usize)),
            ("listed_boxes", gpu.storage::<UVec2>("listed boxes", chunks)),
        ];
        let shop = PassContext::new(gpu, grid, materials).with(buffers)?;
        let GeometryOptions { most_quads_per_pixel, culls, .. } = options;
        let policy = Policy { most_quads, most_quads_per_pixel, culls: culls.into() };
        Ok(Self {
            planner: Planner::new(&shop, policy)?,
            horizon: shop.program(&horizon::SHADER)?,
            cull: Cull::new(&shop)?,
            raster: Raster::new(&shop, &draws)?,
            faces,
            shop,
            lens,
            plan,
            draws,
        })
    }

    /// The face pass, for dumps and for passes that read its buffers.
    pub fn faces(&self) -> &Faces {
        &self.faces
    }

    /// Remeshes the chunks that have changed.
    pub fn update(&self, commands: &mut Commands) {
        self.faces.update(commands);
    }

    /// Clears `surfaces`, which have the camera's resolution, and draws the world into them.
    pub fn draw(
        &self,
        commands: &mut Commands,
        camera: &Camera,
        surfaces: &Surfaces,
    ) -> Result<(), GpuError> {
        let bindings = self.shop.bindings(&[("solid", surfaces.solid.binding())]);
        let horizon = self.horizon.kernel("main", &[], &bindings)?;
        let (solid, depth) = (surfaces.solid.view(), surfaces.depth.view());
        let (clear, clear_depth) = (surfaces.clear.view(), surfaces.clear_depth.view());
        let onto_clear = Onto::cleared([clear]).with_cleared_depth(clear_depth, 0.0);

        self.look_through(commands, &Lens::of_camera(camera, self.shop.grid.size()), Layer::Clear);
        self.run(commands, Stage::Near, Onto::cleared([solid]).with_cleared_depth(depth, 0.0));
        horizon.dispatch_indirect(commands, &self.plan, 0);
        self.run(commands, Stage::Far, Onto::kept([solid]).with_depth(depth));
        self.run(commands, Stage::Clear, onto_clear);
        Ok(())
    }

    /// Clears `depth` to 1, and draws the opaque faces into it. The projection is orthographic,
    /// with a depth of 0 nearest the light.
    pub fn draw_shadow(
        &self,
        commands: &mut Commands,
        light_clip_from_world: Mat4,
        slice: Option<Slice>,
        depth: &wgpu::TextureView,
    ) {
        let resolution = resolution_of(depth.texture());
        let lens = Lens::of_light(light_clip_from_world, resolution, slice, self.shop.grid.size());
        commands.group("shadow geometry", |commands| {
            self.look_through(commands, &lens, Layer::Solid);
            self.run(commands, Stage::Shadow, Onto::default().with_cleared_depth(depth, 1.0));
        });
    }

    /// Asks about the latest update and the latest [`Geometry::draw`].
    pub fn counts(&self, commands: &mut Commands) -> PendingCounts {
        let of_camera = 0..(Stage::Shadow as usize * size_of::<Draws>()) as u64;
        let draws = commands.read(&self.draws, of_camera);
        PendingCounts { remeshed: self.faces.remeshed(commands), draws }
    }

    /// Plans the drawing of the layers up to `last`.
    fn look_through(&self, commands: &mut Commands, lens: &Lens, last: Layer) {
        commands.upload(&self.lens, 0, bytemuck::bytes_of(lens));
        self.planner.run(commands, self.shop.grid.chunk_count(), last as u32 + 1);
    }

    fn run(&self, commands: &mut Commands, stage: Stage, onto: Onto) {
        self.cull.run(commands, stage);
        self.raster.run(commands, stage, onto);
    }
}

fn build(_: &Setup) -> Result<Recorder, GpuError> {
    Ok(Box::new(|commands, frame| {
        frame.setup.geometry.draw(commands, &frame.scene.camera, &frame.targets.surfaces)
    }))
}

/// A storage buffer that holds indirect arguments.
fn arguments<T: WgslStruct>(gpu: &Gpu, label: &str, count: usize) -> Buffer {
    let layout = format!("{}array<{}>", T::declaration(), T::name());
    let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
    gpu.buffer(label, layout, (count * size_of::<T>()) as u64, usage)
}

/// Workgroups for a thread each.
fn groups(threads: usize) -> u32 {
    (threads as u32).div_ceil(GROUP_SIZE)
}
