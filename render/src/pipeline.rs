//! Render pipelines and render passes, in the few kinds that a frame needs.

use wgpu::{ColorTargetState, CompareFunction, LoadOp, PrimitiveTopology, TextureView};
use zandbak_compute::gpu::{Bindings, RenderPipeline, RenderState};
use zandbak_compute::{Commands, GpuError, Module, PassContext};

use crate::VisibilityBuffer;

/// The vertices of `whole_screen` and its like.
const SCREEN_VERTICES: u32 = 3;

/// What differs from one pipeline to the next. It starts with no fragments, targets or depth.
#[derive(Default)]
pub(crate) struct Descriptor {
    vertex: &'static str,
    fragment: Option<&'static str>,
    targets: Vec<Option<ColorTargetState>>,
    primitive: wgpu::PrimitiveState,
    depth: Option<wgpu::DepthStencilState>,
    overrides: Vec<(&'static str, f64)>,
}

impl Descriptor {
    pub fn triangles(vertex: &'static str) -> Self {
        Self { vertex, ..Default::default() }
    }

    pub fn strips(vertex: &'static str) -> Self {
        let mut descriptor = Self::triangles(vertex);
        descriptor.primitive.topology = PrimitiveTopology::TriangleStrip;
        descriptor
    }

    /// Boxes are drawn by their far sides, which are in view even from within.
    pub fn boxes(vertex: &'static str) -> Self {
        let mut descriptor = Self::strips(vertex);
        descriptor.primitive.cull_mode = Some(wgpu::Face::Front);
        descriptor
    }

    /// Boxes that are only seen from outside.
    pub fn solids(vertex: &'static str) -> Self {
        let mut descriptor = Self::strips(vertex);
        descriptor.primitive.cull_mode = Some(wgpu::Face::Back);
        descriptor
    }

    /// One triangle over the whole target, at the depth of the sky. Its module needs
    /// [`crate::common::whole_screen`].
    pub fn screen(fragment: &'static str) -> Self {
        Self::strips("whole_screen").shaded_by(fragment)
    }

    /// The same, for a fragment entry point that takes a `ScreenPoint`, with [`crate::common::placed_screen`].
    pub fn placed_screen(fragment: &'static str) -> Self {
        Self::strips("placed_screen").shaded_by(fragment)
    }

    pub fn shaded_by(self, fragment: &'static str) -> Self {
        Self { fragment: Some(fragment), ..self }
    }

    /// Adds a colour target.
    pub fn to(mut self, target: impl Into<ColorTargetState>) -> Self {
        self.targets.push(Some(target.into()));
        self
    }

    /// A fragment must pass `test`. The camera's depth is reversed, with the sky at 0.
    pub fn testing(self, test: CompareFunction) -> Self {
        self.with_depth(test, false)
    }

    /// The same, and it leaves its own depth.
    pub fn writing(self, test: CompareFunction) -> Self {
        self.with_depth(test, true)
    }

    pub fn overriding(mut self, values: impl IntoIterator<Item = (&'static str, f64)>) -> Self {
        self.overrides.extend(values);
        self
    }

    fn with_depth(self, test: CompareFunction, writes: bool) -> Self {
        let depth = wgpu::DepthStencilState {
            format: VisibilityBuffer::DEPTH_FORMAT,
            depth_write_enabled: Some(writes),
            depth_compare: Some(test),
            stencil: Default::default(),
            bias: Default::default(),
        };
        Self { depth: Some(depth), ..self }
    }
}

/// A target that blends with `source * own + destination * kept`, or some other `operation`.
pub(crate) fn blended(
    format: wgpu::TextureFormat,
    own: wgpu::BlendFactor,
    operation: wgpu::BlendOperation,
    kept: wgpu::BlendFactor,
) -> ColorTargetState {
    let color = wgpu::BlendComponent { src_factor: own, dst_factor: kept, operation };
    ColorTargetState { blend: Some(wgpu::BlendState { color, alpha: color }), ..format.into() }
}

/// A target that keeps the greatest of each channel, whatever the order of the fragments.
pub(crate) fn greatest(format: wgpu::TextureFormat) -> ColorTargetState {
    blended(format, wgpu::BlendFactor::One, wgpu::BlendOperation::Max, wgpu::BlendFactor::One)
}

/// A target whose colour a fragment covers by its alpha.
pub(crate) fn covered(format: wgpu::TextureFormat) -> ColorTargetState {
    use wgpu::BlendFactor::{OneMinusSrcAlpha, SrcAlpha};
    let over = blended(format, SrcAlpha, wgpu::BlendOperation::Add, OneMinusSrcAlpha);
    ColorTargetState { write_mask: wgpu::ColorWrites::COLOR, ..over }
}

/// A target that each fragment adds its light to.
pub(crate) fn added(format: wgpu::TextureFormat) -> ColorTargetState {
    blended(format, wgpu::BlendFactor::One, wgpu::BlendOperation::Add, wgpu::BlendFactor::One)
}

/// A target that a fragment covers, whose colour has been multiplied by its alpha already.
pub(crate) fn premultiplied(format: wgpu::TextureFormat) -> ColorTargetState {
    use wgpu::BlendFactor::{One, OneMinusSrcAlpha};
    blended(format, One, wgpu::BlendOperation::Add, OneMinusSrcAlpha)
}

/// Where a render pass draws.
#[derive(Default)]
pub(crate) struct Attachments<'a> {
    colors: Vec<Option<wgpu::RenderPassColorAttachment<'a>>>,
    depth: Option<wgpu::RenderPassDepthStencilAttachment<'a>>,
}

impl<'a> Attachments<'a> {
    pub fn kept(colors: impl IntoIterator<Item = &'a TextureView>) -> Self {
        Self::colors(colors, LoadOp::Load)
    }

    /// The colours start as zero.
    pub fn cleared(colors: impl IntoIterator<Item = &'a TextureView>) -> Self {
        Self::colors(colors, LoadOp::Clear(wgpu::Color::TRANSPARENT))
    }

    /// Adds a colour that starts as zero.
    pub fn and_cleared(mut self, view: &'a TextureView) -> Self {
        self.colors.extend(Self::cleared([view]).colors);
        self
    }

    pub fn with_depth(self, view: &'a TextureView) -> Self {
        self.depth(view, LoadOp::Load)
    }

    pub fn with_cleared_depth(self, view: &'a TextureView, farthest: f32) -> Self {
        self.depth(view, LoadOp::Clear(farthest))
    }

    /// Adds the render pass.
    pub fn record(
        self,
        commands: &mut Commands,
        label: &str,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        commands.render_pass(label, &self.colors, self.depth, draw);
    }

    fn colors(views: impl IntoIterator<Item = &'a TextureView>, load: LoadOp<wgpu::Color>) -> Self {
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color = |view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        Self { colors: views.into_iter().map(color).map(Some).collect(), depth: None }
    }

    fn depth(self, view: &'a TextureView, load: LoadOp<f32>) -> Self {
        let depth_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
        let depth = wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None };
        Self { depth: Some(depth), ..self }
    }
}

/// A render pipeline, named after its fragment entry point, or with none its vertex entry point.
pub(crate) struct Pipeline {
    label: String,
    pipeline: RenderPipeline,
}

/// A [`Pipeline`] with its resources.
pub(crate) struct BoundPipeline {
    pipeline: wgpu::RenderPipeline,
    resources: wgpu::BindGroup,
}

impl Pipeline {
    pub fn new(
        context: &PassContext,
        module: &Module,
        descriptor: Descriptor,
    ) -> Result<Self, GpuError> {
        let label = descriptor.fragment.unwrap_or(descriptor.vertex).replace('_', " ");
        let pipeline = module.compile(context)?.render_pipeline(&RenderState {
            label: &format!("{}: {label}", module.label()),
            vertex: descriptor.vertex,
            fragment: descriptor.fragment,
            targets: &descriptor.targets,
            primitive: descriptor.primitive,
            depth: descriptor.depth,
            constants: &descriptor.overrides,
        })?;
        Ok(Self { label, pipeline })
    }

    pub fn bind(&self, bindings: &Bindings) -> Result<BoundPipeline, GpuError> {
        let resources = self.pipeline.bind(bindings)?;
        Ok(BoundPipeline { pipeline: self.pipeline.pipeline.clone(), resources })
    }

    /// Runs as a render pass of its own. It binds its resources afresh each time, which costs
    /// microseconds and lets targets be replaced freely.
    pub fn draw(
        &self,
        commands: &mut Commands,
        bindings: &Bindings,
        attachments: Attachments,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) -> Result<(), GpuError> {
        let bound = self.bind(bindings)?;
        attachments.record(commands, &self.label, |pass| {
            bound.select(pass);
            draw(pass);
        });
        Ok(())
    }

    /// The same, for one triangle over the whole target.
    pub fn cover(
        &self,
        commands: &mut Commands,
        bindings: &Bindings,
        attachments: Attachments,
    ) -> Result<(), GpuError> {
        self.draw(commands, bindings, attachments, |pass| pass.draw(0..SCREEN_VERTICES, 0..1))
    }
}

impl BoundPipeline {
    /// The next draws of `pass` use it.
    pub fn select(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.resources, &[]);
    }
}
