//! From faces to a visibility buffer: culling, levels of detail and rasterising, all on the GPU.
//!
//! A mesh is drawn as its quads or, where those would outnumber its pixels, as one box whose
//! pixels trace its cells. Both show the same faces, so no crack can open between them.

mod counts;
mod cull;
mod horizon;
mod lens;
mod plan;
mod raster;
mod surfaces;

use glam::{Mat4, UVec2};
use wgpu::BufferUsages;
use zandbak_compute::faces::{FaceOptions, Faces};
use zandbak_compute::gpu::{WgslStruct, Workshop, largest_buffer};
use zandbak_compute::{Buffer, Commands, Gpu, GpuError, Grid, Materials, Program, Shader};

pub use counts::{Counts, PendingCounts};
use cull::{Cull, Draws};
use lens::Lens;
use plan::{Plan, Planner, Policy, Sighting};
use raster::Raster;
pub use surfaces::{SURFACES, Surfaces};

use crate::{Camera, Slice};

pub(crate) const SHADERS: &[&Shader] = &[
    &plan::SHADER,
    &cull::SHADER,
    &cull::GATHER_SHADER,
    &horizon::SHADER,
    &raster::QUAD_SHADER,
    &raster::SOLID_BOX_SHADER,
    &raster::CLEAR_BOX_SHADER,
];

const GROUP_SIZE: u32 = 64;

/// What a benchmark or a test may change. None of it changes which faces are seen.
#[derive(Clone, Copy, Debug)]
pub struct GeometryOptions {
    /// Merging, and the pool's size.
    pub faces: FaceOptions,
    /// Whether meshes are culled by frustum, side and occlusion.
    pub culls: bool,
    /// A mesh with this many quads for each of its chunk's pixels is drawn as a box. A crowded
    /// one needs as few as an eighth as many.
    pub most_quads_per_pixel: f32,
    /// Past this many quads in a view, the densest meshes are drawn as boxes.
    pub most_quads: u32,
}

impl Default for GeometryOptions {
    fn default() -> Self {
        let faces = FaceOptions::default();
        Self { faces, culls: true, most_quads_per_pixel: 1.0, most_quads: 1 << 20 }
    }
}

impl GeometryOptions {
    /// The baseline: each visible face is a quad, and all of them are drawn, up to 8 million.
    pub fn every_face() -> Self {
        let most_quads = 8 << 20;
        let faces = FaceOptions { merges: false, pool_quads: Some(2 * most_quads) };
        Self { faces, culls: false, most_quads_per_pixel: f32::MAX, most_quads }
    }
}

/// Meshes that are culled and drawn together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The nearest opaque ones, or all of them if there are few.
    Near,
    /// The other opaque ones, unless those hide them.
    Far,
    Clear,
    Shadow,
}

impl Stage {
    const ALL: [Self; 4] = [Self::Near, Self::Far, Self::Clear, Self::Shadow];

    fn label(self) -> &'static str {
        match self {
            Self::Near => "draw near faces",
            Self::Far => "draw far faces",
            Self::Clear => "draw clear faces",
            Self::Shadow => "draw shadow faces",
        }
    }
}

/// A world's faces, and the passes that draw them. A grid can have only one at a time.
pub struct Geometry {
    faces: Faces,
    shop: Workshop,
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
        let shop = Workshop {
            gpu: gpu.clone(),
            grid: grid.clone(),
            materials: materials.clone(),
            buffers,
        };
        let GeometryOptions { most_quads_per_pixel, culls, .. } = options;
        let policy = Policy { most_quads, most_quads_per_pixel, culls: culls.into() };
        Ok(Self {
            planner: Planner::new(&shop, policy)?,
            horizon: gpu.program(&horizon::SHADER, materials)?,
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
        let Surfaces { solid, clear, depth, clear_depth } = surfaces;
        let bindings = self.shop.bindings(&[("solid", solid.binding())]);
        let horizon = self.horizon.kernel("main", &bindings)?;
        commands.group("geometry", |commands| {
            self.look_through(commands, &Lens::of_camera(camera, self.shop.grid.size()), 2);
            self.run(commands, Stage::Near, Some(solid.view()), depth.view());
            horizon.dispatch_indirect(commands, &self.plan, 0);
            self.run(commands, Stage::Far, Some(solid.view()), depth.view());
            self.run(commands, Stage::Clear, Some(clear.view()), clear_depth.view());
        });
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
        let resolution = UVec2::new(depth.texture().width(), depth.texture().height());
        let lens = Lens::of_light(light_clip_from_world, resolution, slice, self.shop.grid.size());
        commands.group("shadow geometry", |commands| {
            self.look_through(commands, &lens, 1);
            self.run(commands, Stage::Shadow, None, depth);
        });
    }

    /// Asks about the latest update and the latest [`Geometry::draw`].
    pub fn counts(&self, commands: &mut Commands) -> PendingCounts {
        let of_camera = 0..(Stage::Shadow as usize * size_of::<Draws>()) as u64;
        let draws = commands.read(&self.draws, of_camera);
        PendingCounts { remeshed: self.faces.remeshed(commands), draws }
    }

    fn look_through(&self, commands: &mut Commands, lens: &Lens, layers: u32) {
        commands.upload(&self.lens, 0, bytemuck::bytes_of(lens));
        self.planner.run(commands, self.shop.grid.chunk_count(), layers);
    }

    fn run(
        &self,
        commands: &mut Commands,
        stage: Stage,
        color: Option<&wgpu::TextureView>,
        depth: &wgpu::TextureView,
    ) {
        self.cull.run(commands, stage);
        self.raster.run(commands, stage, color, depth);
    }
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
