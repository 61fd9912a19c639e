//! Finding an adapter, and opening it.

use super::GpuError;

/// What shaders are shaped for. The results are the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tuning {
    /// Many threads, and nothing optional. With `ZANDBAK_AS_GPU` set, every adapter gets this.
    Gpu,
    /// Fewer threads, and 64-bit words: for a software adapter that has them.
    Cpu,
}

impl Tuning {
    pub(super) fn of(device: &wgpu::Device) -> Self {
        if device.features().contains(wgpu::Features::SHADER_INT64) { Self::Cpu } else { Self::Gpu }
    }

    /// How many threads such an adapter runs in step.
    pub(crate) fn lanes(self) -> u32 {
        if self == Self::Cpu { 8 } else { 32 }
    }
}

/// A wgpu instance that honours wgpu's environment variables. A window passes its display.
pub fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::Instance {
    let mut flags = wgpu::InstanceFlags::empty();
    // It passes labels and WGSL on to RenderDoc. Older validation layers refuse the WGSL.
    flags.set(wgpu::InstanceFlags::DEBUG, is_under_renderdoc());
    // Checking an indirect call costs a dispatch of its own, and no list here can outgrow the
    // limits. DirectX needs it all the same, to get a draw's first vertex.
    flags.set(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL, cfg!(windows));
    let plain = wgpu::InstanceDescriptor::new_without_display_handle();
    let wanted = wgpu::InstanceDescriptor { flags, display, ..plain };
    wgpu::Instance::new(wanted.with_env())
}

/// Whether RenderDoc started this process, which it does with its Vulkan layer switched on.
pub fn is_under_renderdoc() -> bool {
    std::env::var_os("ENABLE_VULKAN_RENDERDOC_CAPTURE").is_some()
}

/// The size in bytes of the largest storage buffer that `limits` let a shader bind.
pub fn largest_buffer(limits: &wgpu::Limits) -> u64 {
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}

pub(super) fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

pub(super) fn choose(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Result<wgpu::Adapter, GpuError> {
    let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") else {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            force_fallback_adapter: false,
        };
        return pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| GpuError::NoAdapter);
    };
    // wgpu's own reader of this variable panics when nothing matches.
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    let names: Vec<String> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    match names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
        Some(found) => Ok(adapters.swap_remove(found)),
        None if names.is_empty() => Err(GpuError::NoAdapter),
        None => Err(GpuError::NoSuchAdapter { wanted, names }),
    }
}

pub(super) fn open(adapter: &wgpu::Adapter) -> Result<(wgpu::Device, wgpu::Queue), GpuError> {
    let offered = adapter.limits();
    // Neither is needed. The profiler uses timestamps, and a CPU loads wide words faster.
    let mut welcome = wgpu::Features::TIMESTAMP_QUERY;
    let is_for_cpu = is_software(adapter) && std::env::var_os("ZANDBAK_AS_GPU").is_none();
    welcome.set(wgpu::Features::SHADER_INT64, is_for_cpu);
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("zandbak"),
        required_features: adapter.features() & welcome,
        required_limits: wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            ..wgpu::Limits::default()
        },
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    };
    pollster::block_on(adapter.request_device(&descriptor)).map_err(|cause| GpuError::Unfit {
        adapter: adapter.get_info().name,
        cause: cause.to_string(),
    })
}
