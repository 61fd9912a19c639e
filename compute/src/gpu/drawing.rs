//! Render pipelines.

use super::{Bindings, GpuError, Program};

/// What differs from one render pipeline to the next.
#[derive(Clone, Debug, Default)]
pub struct RenderState<'a> {
    /// Its name in RenderDoc.
    pub label: &'a str,
    /// The vertex entry point.
    pub vertex: &'static str,
    /// The fragment entry point, which a depth-only pipeline lacks.
    pub fragment: Option<&'static str>,
    /// The colour attachments.
    pub targets: &'a [Option<wgpu::ColorTargetState>],
    /// Topology and culling.
    pub primitive: wgpu::PrimitiveState,
    /// The depth test.
    pub depth: Option<wgpu::DepthStencilState>,
    /// Values for the shader's `override`s.
    pub constants: &'a [(&'a str, f64)],
}

/// A render pipeline that can bind resources by name.
#[derive(Clone)]
pub struct RenderPipeline {
    label: String,
    program: Program,
    entries: Vec<&'static str>,
    /// For `set_pipeline`.
    pub pipeline: wgpu::RenderPipeline,
}

impl Program {
    /// A pipeline that draws with no vertex buffers.
    pub fn render_pipeline(&self, state: &RenderState) -> Result<RenderPipeline, GpuError> {
        let module = &self.0.module;
        let constants = &self.declared(state.constants);
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(state.label),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(state.vertex),
                compilation_options: options.clone(),
                buffers: &[],
            },
            fragment: state.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: options,
                targets: state.targets,
            }),
            primitive: state.primitive,
            depth_stencil: state.depth.clone(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        };
        let pipeline = self.pipeline(&self.0.drawings, state, state.label, |device| {
            device.create_render_pipeline(&descriptor)
        })?;
        let entries = [Some(state.vertex), state.fragment].into_iter().flatten().collect();
        Ok(RenderPipeline { label: state.label.into(), program: self.clone(), entries, pipeline })
    }
}

impl RenderPipeline {
    /// Group 0, for `set_bind_group`.
    pub fn bind(&self, bindings: &Bindings) -> Result<wgpu::BindGroup, GpuError> {
        self.program.bind(
            &self.label,
            &self.pipeline.get_bind_group_layout(0),
            &self.entries,
            bindings,
        )
    }
}
