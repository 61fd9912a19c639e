//! From cells to a visibility buffer.

mod lens;
mod surfaces;

use glam::{Mat4, UVec2};
use zandbak_compute::faces::LAYERS;
use zandbak_compute::gpu::{RenderPipeline, RenderState};
use zandbak_compute::grid::READ_CELLS;
use zandbak_compute::{Buffer, Commands, Gpu, GpuError, Grid, Materials, Shader, wgsl};

use lens::{LENS, Lens};
use surfaces::PATCH;
pub use surfaces::{SURFACES, Surfaces};

use crate::{Camera, Slice};

const SHADER: Shader = Shader {
    label: "trace",
    parts: &[READ_CELLS, LAYERS, LENS, PATCH, wgsl!("trace.wgsl"), wgsl!("whole.wgsl")],
};

pub(crate) const SHADERS: &[&Shader] = &[&SHADER];

/// A world's faces, and the passes that draw them.
pub struct Geometry {
    grid: Grid,
    lens: Buffer,
    passes: Vec<(RenderPipeline, wgpu::BindGroup)>,
}

impl Geometry {
    /// Prepares to draw `grid`.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let lens = gpu.uniform::<Lens>("lens", &bytemuck::Zeroable::zeroed());
        let program = gpu.program(&SHADER, materials)?;
        let mut passes = Vec::new();
        for entry in ["solid", "clear", "shadow"] {
            let (colors, compare) = match entry {
                "shadow" => (0, wgpu::CompareFunction::Less),
                _ => (1, wgpu::CompareFunction::Greater),
            };
            let pipeline = program.render_pipeline(&RenderState {
                label: entry,
                vertex: "corner",
                fragment: Some(entry),
                targets: &[Some(Surfaces::FORMAT.into())][..colors],
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth: Some(wgpu::DepthStencilState {
                    format: Surfaces::DEPTH_FORMAT,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(compare),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                constants: &[],
            })?;
            let resources = pipeline.bind(&grid.bindings(&[("lens", lens.binding())]))?;
            passes.push((pipeline, resources));
        }
        Ok(Self { grid: grid.clone(), lens, passes })
    }

    /// Catches up with the cells.
    pub fn update(&self, _commands: &mut Commands) {}

    /// Clears `surfaces`, which have the camera's resolution, and draws the world into them.
    pub fn draw(
        &self,
        commands: &mut Commands,
        camera: &Camera,
        surfaces: &Surfaces,
    ) -> Result<(), GpuError> {
        let lens = Lens::of_camera(camera, self.grid.size());
        commands.upload(&self.lens, 0, bytemuck::bytes_of(&lens));
        self.pass(commands, 0, Some(surfaces.solid.view()), surfaces.depth.view(), 0.0);
        self.pass(commands, 1, Some(surfaces.clear.view()), surfaces.clear_depth.view(), 0.0);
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
        let lens = Lens::of_light(light_clip_from_world, resolution, slice, self.grid.size());
        commands.upload(&self.lens, 0, bytemuck::bytes_of(&lens));
        self.pass(commands, 2, None, depth, 1.0);
    }

    fn pass(
        &self,
        commands: &mut Commands,
        index: usize,
        color: Option<&wgpu::TextureView>,
        depth: &wgpu::TextureView,
        farthest: f32,
    ) {
        let color = color.map(|view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })
        });
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(farthest),
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        };
        let (pipeline, resources) = &self.passes[index];
        commands.render_pass("draw", color.as_slice(), Some(depth), |pass| {
            pass.set_pipeline(&pipeline.pipeline);
            pass.set_bind_group(0, resources, &[]);
            pass.draw(0..14, 0..self.grid.chunk_count() as u32);
        });
    }
}
