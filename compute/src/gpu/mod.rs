//! The device, and the plumbing that every pass shares.

mod adapter;
mod commands;
mod drawing;
mod error;
mod kernel;
mod layout;
mod profiler;
mod program;
mod readback;
mod resources;
mod schedule;
mod shader;
mod work_list;
mod workshop;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

pub use adapter::{Tuning, instance, is_under_renderdoc, largest_buffer};
pub use commands::{Commands, Submission};
pub use drawing::{RenderPipeline, RenderState};
pub use error::GpuError;
pub use kernel::Kernel;
pub use layout::{Layout, WgslStruct, WgslType};
pub use profiler::{CpuSpan, Profiler, Span, Timeline};
pub use program::{Bindings, Program};
pub use readback::Readback;
pub use resources::{Buffer, Texture};
pub(crate) use schedule::{Output, Pass, Schedule, Work};
pub use shader::{Part, RANDOM, Shader};
pub use work_list::{ListShape, Share, WorkList};
pub use workshop::Workshop;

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
    fault: Arc<OnceLock<GpuError>>,
    programs: Arc<Mutex<program::Cache>>,
    ledger: Arc<Mutex<resources::Ledger>>,
}

impl Gpu {
    /// Opens the best adapter, or the one that wgpu's environment variables name, with no display.
    pub fn new() -> Result<Self, GpuError> {
        Self::open(instance(None), None)
    }

    /// Opens an adapter of `instance` that can present to `surface`.
    pub fn open(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, GpuError> {
        let adapter = adapter::choose(&instance, surface)?;
        let (device, queue) = adapter::open(&adapter)?;
        let fault = error::record_faults(&device);
        let profiler = Arc::new(Profiler::new(&device, &queue));
        let (programs, ledger) = Default::default();
        let gpu = Self { instance, adapter, device, queue, profiler, fault, programs, ledger };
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
        Tuning::of(&self.device)
    }

    /// Fails if the device was lost, ran out of memory or refused a call at any time.
    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// Runs the callbacks of finished work, without waiting.
    pub fn poll(&self) -> Result<(), GpuError> {
        self.maintain(wgpu::PollType::Poll)
    }

    /// The same, and says whether everything that was submitted is done.
    pub fn is_idle(&self) -> Result<bool, GpuError> {
        self.poll()?;
        Ok(self.device.poll(wgpu::PollType::Poll).is_ok_and(|status| status.is_queue_empty()))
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
