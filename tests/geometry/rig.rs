//! Drawing a world, and reading back what each pixel sees as the shading passes would.

use glam::{IVec4, Mat4};
use zandbak::{Sandbox, World};
use zandbak_compute::gpu::Work;
use zandbak_compute::{Module, Pass, Schedule, Task, wgsl, wgsl_struct};
use zandbak_render::geometry::{Counts, GeometryOptions};
use zandbak_render::{Camera, Geometry, VisibilityBuffer};

use crate::common::{context, gpu, start};

const DECODER: Module = wgsl!("decode.wgsl").with(|_, out| {
    out.structure::<Seen>();
});
const DECODE: &[Task] = &[Task::Run(&Pass::new(&DECODER, Work::Asked))];
const READ_SHADOW: &[Task] = &[Task::Run(&Pass::new(&wgsl!("shadow.wgsl"), Work::Asked))];

wgsl_struct! {
    pub struct Seen {
        // The cell, and then the side.
        pub face: IVec4,
        pub found: u32,
        pub distance: f32,
        pub level: u32,
        pub quad: u32,
    }
}

pub struct Frame {
    /// The opaque and the see-through surface of each pixel.
    pub pixels: Vec<[Seen; 2]>,
    pub counts: Counts,
}

pub struct Rig {
    pub sandbox: Sandbox,
    geometry: Geometry,
}

impl Rig {
    pub fn new(world: &World, options: GeometryOptions) -> Self {
        let sandbox = start(world.clone());
        let (grid, materials) = (sandbox.grid(), sandbox.materials());
        let geometry = Geometry::with_options(gpu(), grid, materials, options).unwrap();
        Self { sandbox, geometry }
    }

    pub fn draw(&mut self, camera: &Camera) -> Frame {
        let size = camera.resolution;
        self.geometry.resize(size).unwrap();
        let VisibilityBuffer { solid, clear, .. } = self.geometry.visibility();
        let seen = gpu().storage::<Seen>("seen", 2 * size.element_product() as usize);
        let uniform = gpu().uniform("camera", &camera.uniform(self.sandbox.size()));
        let context =
            context(&self.sandbox).with([("camera", uniform), ("seen", seen.clone())]).unwrap();
        let layers = [("solid_visibility", solid.clone()), ("clear_visibility", clear.clone())];
        let decode = Schedule::new(context.with(layers).unwrap(), DECODE).unwrap();
        let mut commands = gpu().commands("draw");
        self.geometry.update(&mut commands);
        self.geometry.draw(&mut commands, camera);
        decode.dispatch(&mut commands, [size.x.div_ceil(8), size.y.div_ceil(8), 1]);
        let counts = self.geometry.counts(&mut commands);
        commands.submit().unwrap();
        Frame { pixels: gpu().read(&seen).unwrap(), counts: counts.take().unwrap() }
    }

    /// The depths of a square shadow map, whose side is a multiple of 8.
    pub fn shadow(&self, clip_from_world: Mat4, side: u32) -> Vec<f32> {
        let map = gpu().texture(&wgpu::TextureDescriptor {
            label: Some("shadow map"),
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: VisibilityBuffer::DEPTH_FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let compare = Some(wgpu::CompareFunction::Less);
        let sampler =
            gpu().device.create_sampler(&wgpu::SamplerDescriptor { compare, ..Default::default() });
        let depths = gpu().storage::<f32>("depths", (side * side) as usize);
        let mut context = context(&self.sandbox);
        context.resources.add("shadow", map.clone()).unwrap();
        context.resources.add("is_nearer", sampler).unwrap();
        context.resources.add("depths", depths.clone()).unwrap();
        let read = Schedule::new(context, READ_SHADOW).unwrap();
        let mut commands = gpu().commands("draw shadow");
        self.geometry.update(&mut commands);
        self.geometry.draw_shadow(&mut commands, clip_from_world, None, map.view());
        read.dispatch(&mut commands, [side / 8, side / 8, 1]);
        commands.submit().unwrap();
        gpu().read(&depths).unwrap()
    }
}
