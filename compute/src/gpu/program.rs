//! Compiled shaders, whose resources are bound by name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use naga::valid::ModuleInfo;

use super::adapter::is_debugged;
use super::texels::{TWIN_BINDINGS, with_texel_loads};
use super::{Context, Gpu, GpuError, Linked, Module, Resource, Tuning, hoist, lock};

/// Resources by the name of their WGSL variable, all in group 0. Those not used are ignored,
/// and one that is used must be named once.
pub type Bindings<'a> = [(&'a str, Resource)];

/// Programs by their source, so that opening another world compiles only what differs.
#[derive(Default)]
pub(super) struct Cache {
    programs: HashMap<String, Program>,
    /// The same programs by what they were linked from, since linking takes longer than the rest.
    recipes: HashMap<(Variant, Vec<String>), Program>,
    /// The modules of each variant's latest recipe.
    imports: HashMap<Variant, Vec<wesl::syntax::ModulePath>>,
    checkout: Option<PathBuf>,
}

/// A root module's file, and its flags.
pub(super) type Variant = (PathBuf, Vec<&'static str>);

const CACHED_PROGRAMS: usize = 512;

/// A compiled shader.
#[derive(Clone)]
pub struct Program(pub(super) Arc<Compiled>);

/// By the text of all that they were made from.
type Pipelines<T> = Mutex<HashMap<String, T>>;

/// The name and binding of each variable that an entry point uses.
type Uses = HashMap<String, Vec<(String, u32)>>;

pub(super) struct Compiled {
    pub label: &'static str,
    device: wgpu::Device,
    pub module: wgpu::ShaderModule,
    uses: Uses,
    overrides: Vec<String>,
    pub kernels: Pipelines<wgpu::ComputePipeline>,
    pub drawings: Pipelines<wgpu::RenderPipeline>,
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

    /// Compiles `shader`, or finds it compiled.
    pub fn program(&self, shader: &Linked) -> Result<Program, GpuError> {
        if let Some(program) = lock(&self.programs).programs.get(&shader.text) {
            return Ok(program.clone());
        }
        let program = Program::compile(self, shader)?;
        let mut cache = lock(&self.programs);
        if cache.programs.len() == CACHED_PROGRAMS {
            cache.programs.clear();
            cache.recipes.clear();
        }
        cache.programs.insert(shader.text.clone(), program.clone());
        Ok(program)
    }
}

impl<C: Context> Module<C> {
    /// Links and compiles the shader whose root this is.
    pub fn compile(&self, context: &C) -> Result<Program, GpuError> {
        let (gpu, variant) = (context.gpu(), self.variant(context));
        if gpu.shader_checkout().is_some() {
            return gpu.program(&self.link(context)?);
        }
        let imports = lock(&gpu.programs).imports.get(&variant).cloned();
        let recipe =
            imports.map(|imports| (variant.clone(), self.declarations_of(&imports, context)));
        if let Some(program) = recipe.and_then(|it| lock(&gpu.programs).recipes.get(&it).cloned()) {
            return Ok(program);
        }
        let linked = self.link(context)?;
        let (program, (imports, declarations)) = (gpu.program(&linked)?, linked.imports());
        let mut cache = lock(&gpu.programs);
        cache.imports.insert(variant.clone(), imports);
        cache.recipes.insert((variant, declarations), program.clone());
        Ok(program)
    }
}

impl Program {
    fn compile(gpu: &Gpu, shader: &Linked) -> Result<Self, GpuError> {
        let (device, (parsed, info)) = (&gpu.device, shader.validate()?);
        let overrides = parsed.overrides.iter().filter_map(|(_, it)| it.name.clone()).collect();
        let mut uses = uses_of(&parsed, &info, &parsed);
        let copy_parameters = |module: &mut naga::Module| {
            hoist::copy_parameters(module, |entry, binding| {
                uses[entry].iter().any(|(_, used)| *used == binding)
            });
        };
        let mut module = parsed;
        let source = if is_debugged() {
            wgpu::ShaderSource::Wgsl(shader.text.as_str().into())
        } else {
            if gpu.has_twins {
                let (rerouted, info) = with_texel_loads(&shader.text, &module, copy_parameters)
                    .map_err(|message| GpuError::Shader { label: shader.label.into(), message })?;
                (uses, module) = (uses_of(&rerouted, &info, &module), rerouted);
            } else if shader.tuning == Tuning::Cpu {
                copy_parameters(&mut module);
            }
            wgpu::ShaderSource::Naga(Cow::Owned(module))
        };
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(shader.label), source };
        // wgpu's counters of loops cost a little, but without them lavapipe 22 and SwiftShader compile some wrongly.
        let module = checked(device, shader.label, || device.create_shader_module(descriptor))?;
        let (kernels, drawings) = Default::default();
        Ok(Self(Arc::new(Compiled {
            label: shader.label,
            device: device.clone(),
            module,
            uses,
            overrides,
            kernels,
            drawings,
        })))
    }

    /// The values of those `override`s that linking has kept.
    pub(super) fn declared<'a>(&self, constants: &[(&'a str, f64)]) -> Vec<(&'a str, f64)> {
        let is_kept = |(name, _): &(&str, f64)| self.0.overrides.iter().any(|kept| kept == name);
        constants.iter().copied().filter(is_kept).collect()
    }

    /// The pipeline that `known` has for `key`, or else a new one.
    pub(super) fn pipeline<T: Clone>(
        &self,
        known: &Pipelines<T>,
        key: impl Debug,
        label: &str,
        create: impl FnOnce(&wgpu::Device) -> T,
    ) -> Result<T, GpuError> {
        let device = &self.0.device;
        Ok(match lock(known).entry(format!("{key:?}")) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(checked(device, label, || create(device))?).clone(),
        })
    }

    pub(super) fn bind(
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
        let entry = |(name, binding): &(String, u32)| {
            let mut given = bindings.iter().filter(|(given, _)| given == name);
            let (_, resource) = given.next().ok_or_else(|| GpuError::unbound(label, name))?;
            if given.next().is_some() {
                return Err(GpuError::NamedTwice(name.clone()));
            }
            resource.at(*binding)
        };
        let entries = used.into_iter().map(entry).collect::<Result<Vec<_>, GpuError>>()?;
        Ok(self.0.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        }))
    }
}

/// The names are those of the shader as it was `written`, so a twin has its buffer's.
fn uses_of(module: &naga::Module, info: &ModuleInfo, written: &naga::Module) -> Uses {
    let variables = written.global_variables.iter();
    let names: HashMap<_, _> =
        variables.filter_map(|(_, it)| Some((it.binding?.binding, it.name.clone()?))).collect();
    let used_by = |entry: usize| {
        let variables = module.global_variables.iter();
        let used = variables.filter(|(at, _)| !info.get_entry_point(entry)[*at].is_empty());
        let bindings = used.filter_map(|(_, variable)| Some(variable.binding?.binding));
        bindings.map(|binding| (names[&(binding % TWIN_BINDINGS)].clone(), binding)).collect()
    };
    let entries = module.entry_points.iter().enumerate();
    entries.map(|(at, entry)| (entry.name.clone(), used_by(at))).collect()
}

/// naga, or the driver's own compiler, may refuse a shader without that being the end of the device.
fn checked<T>(
    device: &wgpu::Device,
    label: &str,
    create: impl FnOnce() -> T,
) -> Result<T, GpuError> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|kind| device.push_error_scope(kind));
    let created = create();
    let errors = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop()));
    // Every scope is popped, and the first error is kept.
    match errors.reduce(|first, _| first) {
        None => Ok(created),
        Some(wgpu::Error::OutOfMemory { .. }) => Err(GpuError::OutOfMemory),
        Some(error) => Err(GpuError::Shader { label: label.into(), message: error.to_string() }),
    }
}
