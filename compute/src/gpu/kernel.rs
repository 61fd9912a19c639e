//! Compute pipelines.

use super::{Bindings, Commands, GpuError, Program};

/// A compute pipeline with its resources, which runs as a pass of its own.
#[derive(Clone)]
pub struct Kernel {
    label: String,
    pipeline: wgpu::ComputePipeline,
    resources: wgpu::BindGroup,
}

impl Program {
    /// A compute entry point, with values for the shader's `override`s, and its resources. `main`
    /// takes the shader's label, others their own name.
    pub fn kernel(
        &self,
        entry: &str,
        constants: &[(&str, f64)],
        bindings: &Bindings,
    ) -> Result<Kernel, GpuError> {
        let (label, pipeline) = (self.label_of(entry), self.compute_pipeline(entry, constants)?);
        let resources =
            self.bind(&label, &pipeline.get_bind_group_layout(0), &[entry], bindings)?;
        Ok(Kernel { label, pipeline, resources })
    }

    fn label_of(&self, entry: &str) -> String {
        if entry == "main" { self.0.label } else { entry }.replace('_', " ")
    }

    /// Compiles an entry point, or finds it compiled.
    pub(super) fn compute_pipeline(
        &self,
        entry: &str,
        constants: &[(&str, f64)],
    ) -> Result<wgpu::ComputePipeline, GpuError> {
        let label = self.label_of(entry);
        let constants = &self.declared(constants);
        let descriptor = wgpu::ComputePipelineDescriptor {
            label: Some(&label),
            layout: None,
            module: &self.0.module,
            entry_point: Some(entry),
            // Zeroing a large workgroup array stalls OpenGL's compiler, so kernels clear their own.
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                zero_initialize_workgroup_memory: false,
            },
            cache: None,
        };
        self.pipeline(&self.0.kernels, (entry, constants), &label, |device| {
            device.create_compute_pipeline(&descriptor)
        })
    }
}

impl Kernel {
    /// Runs this many workgroups.
    pub fn dispatch(&self, commands: &mut Commands, [x, y, z]: [u32; 3]) {
        self.run(commands, |pass| pass.dispatch_workgroups(x, y, z));
    }

    /// Runs as many workgroups as the GPU wrote at `offset` in `arguments`.
    pub fn dispatch_indirect(
        &self,
        commands: &mut Commands,
        arguments: &wgpu::Buffer,
        offset: u64,
    ) {
        self.run(commands, |pass| pass.dispatch_workgroups_indirect(arguments, offset));
    }

    fn run(&self, commands: &mut Commands, dispatch: impl FnOnce(&mut wgpu::ComputePass)) {
        commands.compute_pass(&self.label, |pass| {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.resources, &[]);
            dispatch(pass);
        });
    }
}
