//! The device, and the plumbing that every pass shares. It knows nothing of grids or materials.

mod adapter;
mod commands;
mod drawing;
mod error;
mod faults;
mod hoist;
mod kernel;
mod layout;
mod ledger;
mod link;
mod module;
mod pass;
mod profiler;
mod program;
mod readback;
mod resources;
mod schedule;
mod texels;
mod work_list;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use adapter::{Display, Tuning, adapters_of, instances, is_under_renderdoc, largest_buffer};
pub use commands::{Commands, Submission};
pub use drawing::{RenderPipeline, RenderState};
pub use error::GpuError;
use faults::Faults;
pub use faults::is_panic_expected;
pub use kernel::Kernel;
pub use layout::{Layout, WgslStruct, WgslType};
pub use ledger::{Buffer, Texture};
pub use link::Linked;
pub use module::{Declarations, Module, SourceFile};
pub use pass::{Context, Output, Pass, Task, Work};
pub use profiler::{CpuSpan, Profiler, Span, Timeline};
pub use program::{Bindings, Program};
pub use readback::Readback;
pub use resources::{Resource, Resources};
pub use schedule::Schedule;
pub use work_list::{ListShape, Share, WorkList};

/// A handle to the device. Clones share everything; see [`Gpu::with_new_ledger`].
#[derive(Clone)]
pub struct Gpu {
    /// Makes surfaces.
    pub instance: wgpu::Instance,
    /// The GPU, or the software that stands in for one.
    pub adapter: wgpu::Adapter,
    /// Has WebGPU's default limits, but for buffer sizes, and needs no optional feature.
    pub device: wgpu::Device,
    /// Takes uploads. Work goes through [`Gpu::commands`].
    pub queue: wgpu::Queue,
    /// Times passes, once it is switched on.
    pub profiler: Arc<Profiler>,
    tuning: Tuning,
    /// Whether its buffers have twins: see [`texels`].
    has_twins: bool,
    faults: Arc<Faults>,
    programs: Arc<Mutex<program::Cache>>,
    ledger: Arc<Mutex<ledger::Ledger>>,
}

impl Gpu {
    /// Opens the best adapter, or the one that wgpu's environment variables name, with no display.
    pub fn new() -> Result<Self, GpuError> {
        Self::best_of(&instances(|| None))
    }

    /// Opens the best adapter of these instances that will open.
    pub fn best_of(instances: &[wgpu::Instance]) -> Result<Self, GpuError> {
        Self::best_where(instances, |_, _| true)
    }

    /// The same among those that can present to `window`, whose surface it makes.
    pub fn for_window(
        window: impl Into<wgpu::SurfaceTarget<'static>> + Clone,
        display: impl Fn() -> Display,
    ) -> Result<(Self, wgpu::Surface<'static>), GpuError> {
        let gpu = Self::best_where(&instances(|| Some(display())), |instance, adapter| {
            instance
                .create_surface(window.clone())
                .is_ok_and(|it| adapter.is_surface_supported(&it))
        })?;
        let surface = gpu.instance.create_surface(window).or(Err(GpuError::NoAdapter))?;
        Ok((gpu, surface))
    }

    fn best_where(
        instances: &[wgpu::Instance],
        is_fit: impl Fn(&wgpu::Instance, &wgpu::Adapter) -> bool,
    ) -> Result<Self, GpuError> {
        let mut candidates = Vec::new();
        for instance in instances {
            candidates.extend(adapters_of(instance).into_iter().map(|it| (it, instance)));
        }
        adapter::rank(&mut candidates)?;
        let fit = candidates.into_iter().filter(|(adapter, instance)| is_fit(instance, adapter));
        adapter::first_to_open(fit, |(adapter, instance)| Self::open(instance.clone(), adapter))
    }

    fn open(instance: wgpu::Instance, adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let tuning = Tuning::of(&adapter);
        let has_twins =
            tuning == Tuning::Cpu && texels::are_faster_on(&adapter) && !adapter::is_debugged();
        let (device, queue) = adapter::open(&adapter, tuning, has_twins)?;
        let faults = Faults::of(&device);
        let profiler = Arc::new(Profiler::new(&device, &queue));
        let (programs, ledger) = Default::default();
        let gpu = Self {
            instance,
            adapter,
            device,
            queue,
            profiler,
            tuning,
            has_twins,
            faults,
            programs,
            ledger,
        };
        if let Some(checkout) = std::env::var_os("ZANDBAK_SHADERS") {
            gpu.read_shaders_from(checkout.into());
        }
        Ok(gpu)
    }

    /// The adapter's name and backend, such as `NVIDIA H100 (vulkan)`.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    /// Whether a CPU stands in for the GPU.
    pub fn is_software(&self) -> bool {
        adapter::is_software(&self.adapter)
    }

    /// What its shaders are shaped for.
    pub fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// Runs the callbacks of finished work, without waiting.
    pub fn poll(&self) -> Result<(), GpuError> {
        self.maintain(wgpu::PollType::Poll)
    }

    /// Waits until everything that was submitted is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.maintain(wgpu::PollType::wait_indefinitely())
    }

    fn maintain(&self, how: wgpu::PollType) -> Result<(), GpuError> {
        let polled = self.survive(|| self.device.poll(how))?;
        self.check()?;
        polled.map(drop).map_err(|cause| GpuError::Lost(cause.to_string()))
    }
}

/// A panic elsewhere leaves these caches and lists usable.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
