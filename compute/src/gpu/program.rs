//! Compiled shaders and their pipelines, whose resources are bound by name.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::{Commands, Gpu, GpuError, Shader, Words, WorkList, lock};
use crate::Materials;

/// Resources by the name of their WGSL variable, all in group 0. Those not used are ignored.
pub type Bindings<'a> = [(&'a str, wgpu::BindingResource<'a>)];

/// Programs by their source, so that opening another world compiles only what differs.
#[derive(Default)]
pub(super) struct Cache {
    programs: HashMap<String, Program>,
    checkout: Option<PathBuf>,
}

const CACHED_PROGRAMS: usize = 256;

/// A compiled shader.
#[derive(Clone)]
pub struct Program(Arc<Compiled>);

struct Compiled {
    label: &'static str,
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    /// The name and binding of each variable that an entry point uses.
    uses: HashMap<String, Vec<(String, u32)>>,
    kernels: Mutex<HashMap<String, wgpu::ComputePipeline>>,
    /// By the text of their [`RenderState`].
    drawings: Mutex<HashMap<String, wgpu::RenderPipeline>>,
}

impl Gpu {
    /// From now on, WGSL files are read from this checkout whenever a pass is built.
    /// The environment variable `ZANDBAK_SHADERS` does the same from the start.
    pub fn read_shaders_from(&self, checkout: PathBuf) {
        lock(&self.programs).checkout = Some(checkout);
    }

    /// The checkout that WGSL files are read from, if any.
    pub fn shader_checkout(&self) -> Option<PathBuf> {
        lock(&self.programs).checkout.clone()
    }

    /// Compiles `shader` for `materials`, or finds it compiled.
    pub fn program(&self, shader: &Shader, materials: &Materials) -> Result<Program, GpuError> {
        let mut cache = lock(&self.programs);
        let source =
            shader.source(materials, Words::of(&self.device), cache.checkout.as_deref())?;
        if let Some(program) = cache.programs.get(&source) {
            return Ok(program.clone());
        }
        let program = Program::compile(&self.device, shader, &source)?;
        if cache.programs.len() == CACHED_PROGRAMS {
            cache.programs.clear();
        }
        cache.programs.insert(source, program.clone());
        Ok(program)
    }

    /// The kernel of a shader whose one entry point is `main`.
    pub fn kernel(
        &self,
        shader: &Shader,
        materials: &Materials,
        bindings: &Bindings,
    ) -> Result<Kernel, GpuError> {
        self.program(shader, materials)?.kernel("main", bindings)
    }
}

impl Program {
    fn compile(device: &wgpu::Device, shader: &Shader, source: &str) -> Result<Self, GpuError> {
        let (parsed, info) = shader.validate(source, Words::of(device))?;
        let used_by = |entry: usize| {
            let used = parsed
                .global_variables
                .iter()
                .filter(|(at, _)| !info.get_entry_point(entry)[*at].is_empty());
            used.filter_map(|(_, variable)| {
                Some((variable.name.clone()?, variable.binding?.binding))
            })
            .collect()
        };
        let uses = parsed
            .entry_points
            .iter()
            .enumerate()
            .map(|(at, entry)| (entry.name.clone(), used_by(at)))
            .collect();
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(shader.label), source };
        let module = checked(device, shader.label, || device.create_shader_module(descriptor))?;
        let (kernels, drawings) = Default::default();
        Ok(Self(Arc::new(Compiled {
            label: shader.label,
            device: device.clone(),
            module,
            uses,
            kernels,
            drawings,
        })))
    }

    /// A compute entry point with its resources. `main` takes the shader's label, others their own name.
    pub fn kernel(&self, entry: &str, bindings: &Bindings) -> Result<Kernel, GpuError> {
        let label = if entry == "main" { self.0.label.into() } else { entry.replace('_', " ") };
        let mut kernels = lock(&self.0.kernels);
        if !kernels.contains_key(entry) {
            let descriptor = wgpu::ComputePipelineDescriptor {
                label: Some(&label),
                layout: None,
                module: &self.0.module,
                entry_point: Some(entry),
                // Zeroing a large workgroup array stalls OpenGL's compiler, so kernels clear their own.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            };
            let pipeline = checked(&self.0.device, &label, || {
                self.0.device.create_compute_pipeline(&descriptor)
            })?;
            kernels.insert(entry.into(), pipeline);
        }
        let pipeline = kernels[entry].clone();
        let resources =
            self.bind(&label, &pipeline.get_bind_group_layout(0), &[entry], bindings)?;
        Ok(Kernel { label, pipeline, resources })
    }

    /// A pipeline that draws with no vertex buffers.
    pub fn render_pipeline(&self, state: &RenderState) -> Result<RenderPipeline, GpuError> {
        let module = &self.0.module;
        let options =
            wgpu::PipelineCompilationOptions { constants: state.constants, ..Default::default() };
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
        let pipeline = match lock(&self.0.drawings).entry(format!("{state:?}")) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let create = || self.0.device.create_render_pipeline(&descriptor);
                new.insert(checked(&self.0.device, state.label, create)?).clone()
            }
        };
        let entries = [Some(state.vertex), state.fragment].into_iter().flatten().collect();
        Ok(RenderPipeline { label: state.label.into(), program: self.clone(), entries, pipeline })
    }

    fn bind(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        entries: &[&str],
        bindings: &Bindings,
    ) -> Result<wgpu::BindGroup, GpuError> {
        let mut used: Vec<_> =
            entries.iter().filter_map(|&entry| self.0.uses.get(entry)).flatten().collect();
        used.sort();
        used.dedup();
        let entry = |(name, binding): &(String, u32)| match bindings
            .iter()
            .find(|(given, _)| given == name)
        {
            Some((_, resource)) => {
                Ok(wgpu::BindGroupEntry { binding: *binding, resource: resource.clone() })
            }
            None => Err(GpuError::Shader {
                label: label.into(),
                message: format!("nothing is bound to `{name}`"),
            }),
        };
        let entries = used.into_iter().map(entry).collect::<Result<Vec<_>, _>>()?;
        Ok(self.0.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        }))
    }
}

/// A shader that is being edited may be wrong without that being the end of the device.
fn checked<T>(
    device: &wgpu::Device,
    label: &str,
    create: impl FnOnce() -> T,
) -> Result<T, GpuError> {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let created = create();
    match pollster::block_on(scope.pop()) {
        None => Ok(created),
        Some(error) => Err(GpuError::Shader { label: label.into(), message: error.to_string() }),
    }
}

/// A compute pipeline with its resources, which runs as a pass of its own.
pub struct Kernel {
    label: String,
    pipeline: wgpu::ComputePipeline,
    resources: wgpu::BindGroup,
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

    /// Runs over the items that an earlier pass put in `list`.
    pub fn dispatch_over(&self, commands: &mut Commands, list: &WorkList) {
        self.dispatch_indirect(commands, &list.buffer, WorkList::ARGUMENTS_OFFSET);
    }

    fn run(&self, commands: &mut Commands, dispatch: impl FnOnce(&mut wgpu::ComputePass)) {
        commands.compute_pass(&self.label, |pass| {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.resources, &[]);
            dispatch(pass);
        });
    }
}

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
