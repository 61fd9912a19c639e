//! The raster pass of each stage: its listed quads, and then its boxes.

use std::mem::offset_of;

use wgpu::{CompareFunction, LoadOp, PrimitiveState, StoreOp, TextureView};
use zandbak_compute::faces::READ_OPAQUE;
use zandbak_compute::gpu::{RenderState, Workshop};
use zandbak_compute::{Buffer, Commands, GpuError, Part, Shader, wgsl};

use super::cull::Draws;
use super::lens::LENS;
use super::{Stage, Surfaces};

pub(super) const QUAD_SHADER: Shader =
    Shader { label: "draw quads", parts: &[LENS, wgsl!("quads.wgsl")] };

const BOXES: Part = Part::All(&[LENS, wgsl!("trace.wgsl"), wgsl!("boxes.wgsl")]);

pub(super) const SOLID_BOX_SHADER: Shader =
    Shader { label: "trace solid boxes", parts: &[BOXES, READ_OPAQUE, wgsl!("trace_solid.wgsl")] };

pub(super) const CLEAR_BOX_SHADER: Shader =
    Shader { label: "trace clear boxes", parts: &[BOXES, wgsl!("trace_clear.wgsl")] };

/// The most quads in one instance. An instance for each quad is slow on every GPU.
pub(super) const BATCH_QUADS: u32 = 8192;

/// A pipeline with its resources.
struct Painter {
    pipeline: wgpu::RenderPipeline,
    resources: wgpu::BindGroup,
}

pub(super) struct Raster {
    indices: Buffer,
    draws: Buffer,
    quads: Painter,
    solid_boxes: Painter,
    clear_boxes: Painter,
    shadow_quads: Painter,
    shadow_boxes: Painter,
}

impl Raster {
    pub fn new(shop: &Workshop, draws: &Buffer) -> Result<Self, GpuError> {
        let corners = |quad: u32| [0, 1, 2, 2, 1, 3].map(|corner| (4 * quad + corner) as u16);
        let corners: Vec<u16> = (0..BATCH_QUADS).flat_map(corners).collect();
        let bytes = bytemuck::cast_slice(&corners);
        let (layout, usage) = ("array<u16>".into(), wgpu::BufferUsages::INDEX);
        let indices = shop.gpu.buffer("quad indices", layout, bytes.len() as u64, usage);
        shop.gpu.queue.write_buffer(&indices, 0, bytes);

        let far_sides = PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            cull_mode: Some(wgpu::Face::Front),
            ..Default::default()
        };
        let targets = [Some(Surfaces::FORMAT.into())];
        let for_camera = |primitive| RenderState {
            vertex: "corner",
            fragment: Some("mark"),
            targets: &targets,
            primitive,
            depth: Some(depth_test(CompareFunction::Greater)),
            ..Default::default()
        };
        let for_sun = |primitive, fragment| RenderState {
            fragment,
            targets: &[],
            depth: Some(depth_test(CompareFunction::Less)),
            ..for_camera(primitive)
        };
        let is_gl = shop.gpu.adapter.get_info().backend == wgpu::Backend::Gl;
        let fragment = Some(if is_gl { "mark_with_depth" } else { "mark" });
        let painter = |shader, state| Painter::new(shop, shader, state);
        Ok(Self {
            indices,
            draws: draws.clone(),
            quads: painter(
                &QUAD_SHADER,
                RenderState { fragment, ..for_camera(Default::default()) },
            )?,
            solid_boxes: painter(&SOLID_BOX_SHADER, for_camera(far_sides))?,
            clear_boxes: painter(&CLEAR_BOX_SHADER, for_camera(far_sides))?,
            shadow_quads: painter(&QUAD_SHADER, for_sun(Default::default(), None))?,
            shadow_boxes: painter(&SOLID_BOX_SHADER, for_sun(far_sides, Some("shade")))?,
        })
    }

    /// Every stage but [`Stage::Far`] clears its targets first.
    pub fn run(
        &self,
        commands: &mut Commands,
        stage: Stage,
        color: Option<&TextureView>,
        depth: &TextureView,
    ) {
        let (quads, boxes, farthest) = match stage {
            Stage::Near | Stage::Far => (&self.quads, &self.solid_boxes, 0.0),
            Stage::Clear => (&self.quads, &self.clear_boxes, 0.0),
            Stage::Shadow => (&self.shadow_quads, &self.shadow_boxes, 1.0),
        };
        let color = color.map(|view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: operations(stage, wgpu::Color::TRANSPARENT),
            })
        });
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(operations(stage, farthest)),
            stencil_ops: None,
        };
        let arguments = |offset| (stage as usize * size_of::<Draws>() + offset) as u64;
        commands.render_pass(stage.label(), color.as_slice(), Some(depth), |pass| {
            quads.select(pass);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed_indirect(&self.draws, arguments(offset_of!(Draws, quads)));
            boxes.select(pass);
            pass.draw_indirect(&self.draws, arguments(offset_of!(Draws, boxes)));
        });
    }
}

impl Painter {
    fn new(shop: &Workshop, shader: &Shader, state: RenderState) -> Result<Self, GpuError> {
        let state = RenderState { label: shader.label, ..state };
        let pipeline = shop.gpu.program(shader, &shop.materials)?.render_pipeline(&state)?;
        Ok(Self { resources: pipeline.bind(&shop.bindings(&[]))?, pipeline: pipeline.pipeline })
    }

    fn select(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.resources, &[]);
    }
}

fn operations<T>(stage: Stage, empty: T) -> wgpu::Operations<T> {
    let load = if stage == Stage::Far { LoadOp::Load } else { LoadOp::Clear(empty) };
    wgpu::Operations { load, store: StoreOp::Store }
}

fn depth_test(passes_if: CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: Surfaces::DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(passes_if),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
