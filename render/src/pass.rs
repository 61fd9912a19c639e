//! Render passes of one draw each, which is what nearly all of a frame is made of.

use bytemuck::Pod;
use wgpu::{CompareFunction, TextureView};
use zandbak_compute::gpu::{Bindings, RenderPipeline, RenderState, WgslType};
use zandbak_compute::{Buffer, Commands, Gpu, GpuError, Materials, Shader};

use crate::{Quality, Surfaces};

/// The vertices of `whole_screen` and its like.
const TRIANGLE: u32 = 3;
/// The vertices of `cube_corner`.
pub(crate) const CUBE: u32 = 14;

/// What every pass is built from.
pub(crate) struct Setup {
    pub gpu: Gpu,
    pub materials: Materials,
    pub quality: Quality,
}

/// How a pass differs from one that covers the screen, with no depth.
#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub vertex: &'static str,
    /// The test that a fragment must pass. Depth is reversed, and the sky is at 0.
    pub depth: Option<CompareFunction>,
    pub writes_depth: bool,
    /// Boxes are drawn by their far sides, which are in view even from within.
    pub cull: Option<wgpu::Face>,
    pub constants: &'a [(&'a str, f64)],
}

impl Style<'_> {
    pub const SCREEN: Self = Self::from("whole_screen");

    pub const fn from(vertex: &'static str) -> Self {
        Self { vertex, depth: None, writes_depth: false, cull: None, constants: &[] }
    }

    pub const fn boxes(vertex: &'static str) -> Self {
        Self { cull: Some(wgpu::Face::Front), ..Self::from(vertex) }
    }

    pub const fn testing(self, test: CompareFunction) -> Self {
        Self { depth: Some(test), ..self }
    }

    pub const fn writing(self, test: CompareFunction) -> Self {
        Self { writes_depth: true, ..self.testing(test) }
    }
}

impl Setup {
    /// A pass of triangle strips that is named after its `fragment` entry point, or without one
    /// after its vertex entry point.
    pub fn pass(
        &self,
        shader: &Shader,
        fragment: Option<&'static str>,
        targets: &[wgpu::ColorTargetState],
        style: Style,
    ) -> Result<Pass, GpuError> {
        let label = fragment.unwrap_or(style.vertex).replace('_', " ");
        let pipeline =
            self.gpu.program(shader, &self.materials)?.render_pipeline(&RenderState {
                label: &label,
                vertex: style.vertex,
                fragment,
                targets: &targets.iter().cloned().map(Some).collect::<Vec<_>>(),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    cull_mode: style.cull,
                    ..Default::default()
                },
                depth: style.depth.map(|test| wgpu::DepthStencilState {
                    format: Surfaces::DEPTH_FORMAT,
                    depth_write_enabled: Some(style.writes_depth),
                    depth_compare: Some(test),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                constants: &[&self.quality.overrides(), style.constants].concat(),
            })?;
        Ok(Pass { label, pipeline })
    }
}

/// A target that blends with `source * own + destination * kept`, or some other `operation`.
pub(crate) fn blended(
    format: wgpu::TextureFormat,
    own: wgpu::BlendFactor,
    operation: wgpu::BlendOperation,
    kept: wgpu::BlendFactor,
) -> wgpu::ColorTargetState {
    let color = wgpu::BlendComponent { src_factor: own, dst_factor: kept, operation };
    wgpu::ColorTargetState {
        blend: Some(wgpu::BlendState { color, alpha: color }),
        ..format.into()
    }
}

/// Where a pass draws.
#[derive(Clone, Copy)]
pub(crate) struct Onto<'a> {
    colors: &'a [&'a TextureView],
    depth: Option<&'a TextureView>,
    clears: bool,
}

impl<'a> Onto<'a> {
    /// The colours start as zero or, with none, the depth does.
    pub fn cleared(colors: &'a [&'a TextureView]) -> Self {
        Self { colors, depth: None, clears: true }
    }

    pub fn kept(colors: &'a [&'a TextureView]) -> Self {
        Self { colors, depth: None, clears: false }
    }

    pub fn with_depth(self, depth: &'a TextureView) -> Self {
        Self { depth: Some(depth), ..self }
    }
}

/// A pipeline that runs as a pass of its own. It binds its resources afresh each time, which
/// costs microseconds and lets targets be replaced freely.
pub(crate) struct Pass {
    label: String,
    pipeline: RenderPipeline,
}

impl Pass {
    /// Draws one triangle over the whole target.
    pub fn cover(
        &self,
        commands: &mut Commands,
        bindings: &Bindings,
        onto: Onto,
    ) -> Result<(), GpuError> {
        self.draw(commands, bindings, onto, |pass| pass.draw(0..TRIANGLE, 0..1))
    }

    pub fn draw(
        &self,
        commands: &mut Commands,
        bindings: &Bindings,
        onto: Onto,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) -> Result<(), GpuError> {
        fn operations<T: Default>(clears: bool) -> wgpu::Operations<T> {
            let load = if clears { wgpu::LoadOp::Clear(T::default()) } else { wgpu::LoadOp::Load };
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        let resources = self.pipeline.bind(bindings)?;
        let color = |&view| {
            let ops = operations(onto.clears);
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        };
        let colors: Vec<_> = onto.colors.iter().map(color).collect();
        let depth = onto.depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(operations(onto.clears && colors.is_empty())),
            stencil_ops: None,
        });
        commands.render_pass(&self.label, &colors, depth, |pass| {
            pass.set_pipeline(&self.pipeline.pipeline);
            pass.set_bind_group(0, &resources, &[]);
            draw(pass);
        });
        Ok(())
    }
}

/// A list that comes from the CPU with each frame, and is drawn as instances.
pub(crate) struct Instances {
    pub buffer: Buffer,
    pub count: u32,
}

impl Instances {
    pub fn new<T: WgslType>(gpu: &Gpu, label: &str) -> Self {
        Self { buffer: gpu.storage::<T>(label, 1), count: 0 }
    }

    pub fn upload<T: WgslType + Pod>(&mut self, gpu: &Gpu, commands: &mut Commands, items: &[T]) {
        if size_of_val(items) as u64 > self.buffer.size() {
            self.buffer = gpu.storage::<T>(self.buffer.label(), items.len().next_power_of_two());
        }
        commands.upload(&self.buffer, 0, bytemuck::cast_slice(items));
        self.count = items.len() as u32;
    }
}
