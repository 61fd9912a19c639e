//! From faces to a visibility buffer: culling, levels of detail and rasterising, all on the GPU.
//!
//! A mesh is drawn as its quads or, where those would outnumber its pixels, as one box whose
//! pixels trace its cells. Both show the same faces, so no crack can open between them.

mod boxes;
mod counts;
mod cull;
mod gather;
mod hi_z;
mod options;
mod plan;
mod quads;
mod raster;
mod stage;
mod view;
mod visibility;

use glam::{Mat4, UVec2};
use zandbak_compute::faces::{Faces, Layer};
use zandbak_compute::gpu::largest_buffer;
use zandbak_compute::{
    Buffer, Commands, Gpu, GpuError, Grid, Materials, Module, Schedule, Task, wgsl,
};

pub use counts::{Counts, PendingCounts};
use cull::Draws;
pub use options::GeometryOptions;
use plan::Policy;
use raster::Raster;
use stage::Stage;
use view::ViewUniform;
pub use visibility::VisibilityBuffer;

use crate::pass::{Recorder, Setup};
use crate::pipeline::Attachments;
use crate::textures::resolution_of;
use crate::{Camera, Slice};

/// Once for each view.
const PLAN: &[Task] = &[Task::Run(&plan::PROJECT), Task::Run(&plan::CHOOSE)];
/// Between the near stage and the far one.
const HI_Z: &[Task] = &[Task::Run(&hi_z::PASS)];
/// Before each stage's draws.
const CULL: &[Task] =
    &[Task::Run(&cull::CULL), Task::Run(&cull::ARRANGE), Task::Run(&gather::PASS)];

pub(crate) const MODULES: &[Module] = &[
    wgsl!("trace.wgsl"),
    wgsl!("trace_clear.wgsl"),
    wgsl!("trace_solid.wgsl"),
    wgsl!("visibility.wgsl"),
    wgsl!("world_quad.wgsl"),
    boxes::FOR_CLEAR,
    boxes::FOR_SOLID,
    cull::MODULE,
    gather::MODULE,
    hi_z::MODULE,
    hi_z::TILES,
    plan::MODULE,
    quads::MODULE,
    stage::MODULE,
    view::MODULE,
];

const GROUP_SIZE: u32 = 64;

/// A world's faces, and the passes that draw them. A grid can have only one at a time.
pub struct Geometry {
    faces: Faces,
    visibility: VisibilityBuffer,
    view: Buffer,
    stage: Buffer,
    draws: Buffer,
    plan: Schedule,
    hi_z: Schedule,
    cull: Schedule,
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
        let held = faces.quads.size() / size_of::<u32>() as u64;
        let listable = largest_buffer(&gpu.device.limits()) / size_of::<UVec2>() as u64 - 1;
        let most_quads = held.min(listable).min(options.most_quads.into()) as u32;
        let most_quads_per_pixel =
            if quads::are_watertight(gpu) { options.most_quads_per_pixel } else { 0.0 };
        let policy = Policy { most_quads, most_quads_per_pixel, culls: options.culls.into() };

        let visibility = VisibilityBuffer::new(gpu, UVec2::ONE);
        let view = gpu.uniform::<ViewUniform>("view", &bytemuck::Zeroable::zeroed());
        let stage = gpu.uniform("stage", &0_u32);
        let buffers = [
            ("meshes", faces.meshes.clone()),
            ("quads", faces.quads.clone()),
            ("opaque_masks", faces.masks.clone()),
            ("view", view.clone()),
            ("stage", stage.clone()),
            ("policy", gpu.uniform("geometry policy", &policy)),
            ("listed_quads", gpu.storage::<UVec2>("listed quads", 1 + most_quads as usize)),
        ];
        let context = crate::context(gpu, grid, materials).with(buffers)?;
        let plan = Schedule::new(context, PLAN)?;
        let occluders = [(hi_z::OCCLUDERS, visibility.solid.clone())];
        let hi_z = Schedule::new(plan.context.clone().with(occluders)?, HI_Z)?;
        let cull =
            Schedule::new(plan.context.clone().with([("hi_z", hi_z.buffer("hi_z")?)])?, CULL)?;
        let (draws, raster) = (cull.buffer("draws")?, Raster::new(&cull.context)?);
        Ok(Self { faces, visibility, view, stage, draws, plan, hi_z, cull, raster })
    }

    /// The face pass, for dumps and for passes that read its buffers.
    pub fn faces(&self) -> &Faces {
        &self.faces
    }

    /// What [`Geometry::draw`] fills.
    pub fn visibility(&self) -> &VisibilityBuffer {
        &self.visibility
    }

    /// Replaces the visibility buffer, unless it has this size already.
    pub fn resize(&mut self, resolution: UVec2) -> Result<(), GpuError> {
        if resolution_of(&self.visibility.solid) == resolution {
            return Ok(());
        }
        self.visibility = VisibilityBuffer::new(&self.hi_z.context.gpu, resolution);
        self.hi_z.context.resources.replace(hi_z::OCCLUDERS, self.visibility.solid.clone())?;
        self.hi_z.refresh().map(drop)
    }

    /// Remeshes the chunks that have changed.
    pub fn update(&self, commands: &mut Commands) {
        self.faces.update(commands);
    }

    /// Draws the world into the visibility buffer, which must have the camera's resolution.
    pub fn draw(&self, commands: &mut Commands, camera: &Camera) {
        let VisibilityBuffer { solid, clear, depth, clear_depth } = &self.visibility;
        let [solid, clear, depth, clear_depth] =
            [solid, clear, depth, clear_depth].map(|target| target.view());
        let afresh = |color, depth| Attachments::cleared([color]).with_cleared_depth(depth, 0.0);

        self.plan(commands, &ViewUniform::of_camera(camera, self.grid().size()), Layer::Clear);
        self.run(commands, Stage::Near, afresh(solid, depth));
        self.hi_z.dispatch(commands, [0; 3]);
        self.run(commands, Stage::Far, Attachments::kept([solid]).with_depth(depth));
        self.run(commands, Stage::Clear, afresh(clear, clear_depth));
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
        let view =
            ViewUniform::of_light(light_clip_from_world, resolution, slice, self.grid().size());
        commands.group("shadow geometry", |commands| {
            self.plan(commands, &view, Layer::Solid);
            self.run(
                commands,
                Stage::Shadow,
                Attachments::default().with_cleared_depth(depth, 1.0),
            );
        });
    }

    /// Asks about the latest update and the latest [`Geometry::draw`].
    pub fn counts(&self, commands: &mut Commands) -> PendingCounts {
        let of_camera = 0..(Stage::Shadow as usize * size_of::<Draws>()) as u64;
        let draws = commands.read(&self.draws, of_camera);
        PendingCounts { remeshed: self.faces.remeshed(commands), draws }
    }

    fn grid(&self) -> &Grid {
        &self.plan.context.grid
    }

    /// Plans the drawing of the layers up to `last`.
    fn plan(&self, commands: &mut Commands, view: &ViewUniform, last: Layer) {
        commands.upload(&self.view, 0, bytemuck::bytes_of(view));
        let [groups, ..] = self.plan.context.groups_for_chunks(1, GROUP_SIZE);
        self.plan.clear(commands);
        self.plan.dispatch(commands, [groups, last as u32 + 1, 1]);
    }

    fn run(&self, commands: &mut Commands, stage: Stage, attachments: Attachments) {
        commands.upload(&self.stage, 0, bytemuck::bytes_of(&(stage as u32)));
        self.cull.clear(commands);
        self.cull.run(commands, "cull");
        self.raster.run(commands, stage, attachments);
    }
}

/// [`Geometry::draw`], as an entry in the frame's list.
pub(crate) fn build(_: &Setup) -> Result<Recorder, GpuError> {
    Ok(Box::new(|commands, frame| {
        frame.setup.geometry.draw(commands, &frame.scene.camera);
        Ok(())
    }))
}
