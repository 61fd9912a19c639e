//! Finding the adapters, and opening the best that will open.

use wgpu::{Adapter, Backends, DeviceType, Instance};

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
    pub(super) fn of(adapter: &Adapter) -> Self {
        let is_fit = adapter.features().contains(Self::Cpu.features());
        let is_wanted = is_software(adapter) && std::env::var_os("ZANDBAK_AS_GPU").is_none();
        if is_wanted && is_fit { Self::Cpu } else { Self::Gpu }
    }

    /// How many threads such an adapter runs in step.
    pub fn lanes(self) -> u32 {
        if self == Self::Cpu { 8 } else { 32 }
    }

    fn features(self) -> wgpu::Features {
        let words = wgpu::Features::SHADER_INT64 | wgpu::Features::SHADER_INT64_ATOMIC_ALL_OPS;
        if self == Self::Cpu { words } else { wgpu::Features::empty() }
    }
}

/// The display that a window is on.
pub type Display = Box<dyn wgpu::wgt::WgpuHasDisplayHandle>;

/// wgpu's instances, as its environment variables have them. DirectX has one of its own, since it
/// alone needs indirect calls checked, to get a draw's first vertex. That costs a dispatch for each,
/// and no list here can outgrow the limits.
pub fn instances(display: impl Fn() -> Option<Display>) -> Vec<Instance> {
    let wanted = Backends::from_env().unwrap_or_default() & Instance::enabled_backend_features();
    let instance = |backends: Backends| {
        let mut flags = wgpu::InstanceFlags::empty();
        // It passes labels and WGSL on to RenderDoc. Older validation layers refuse the WGSL.
        flags.set(wgpu::InstanceFlags::DEBUG, is_debugged());
        flags.set(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL, backends == Backends::DX12);
        let plain = wgpu::InstanceDescriptor::new_without_display_handle();
        let own = wgpu::InstanceDescriptor { flags, display: display(), ..plain }.with_env();
        Instance::new(wgpu::InstanceDescriptor { backends, ..own })
    };
    let groups = [wanted - Backends::DX12, wanted & Backends::DX12];
    groups.into_iter().filter(|backends| !backends.is_empty()).map(instance).collect()
}

/// Every adapter of an instance.
pub fn adapters_of(instance: &Instance) -> Vec<Adapter> {
    pollster::block_on(instance.enumerate_adapters(Backends::all()))
}

/// Whether RenderDoc started this process, which it does with its Vulkan layer switched on.
pub fn is_under_renderdoc() -> bool {
    std::env::var_os("ENABLE_VULKAN_RENDERDOC_CAPTURE").is_some()
}

/// Whether a tool may be showing the shaders, which must then reach wgpu as they were written.
pub(super) fn is_debugged() -> bool {
    is_under_renderdoc()
        || wgpu::InstanceFlags::empty().with_env().contains(wgpu::InstanceFlags::DEBUG)
}

/// The size in bytes of the largest storage buffer that `limits` let a shader bind.
pub fn largest_buffer(limits: &wgpu::Limits) -> u64 {
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
}

pub(super) fn is_software(adapter: &Adapter) -> bool {
    adapter.get_info().device_type == DeviceType::Cpu
}

/// Puts the best adapter first, and keeps only those that `WGPU_ADAPTER_NAME` names, if it is set.
pub(super) fn rank<T>(candidates: &mut Vec<(Adapter, T)>) -> Result<(), GpuError> {
    let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
    candidates.sort_by_key(|(adapter, _)| {
        let info = adapter.get_info();
        let kind = match info.device_type {
            DeviceType::IntegratedGpu if saves_power => 0,
            DeviceType::DiscreteGpu => 1,
            DeviceType::IntegratedGpu => 2,
            DeviceType::Other => 3,
            DeviceType::VirtualGpu => 4,
            DeviceType::Cpu => 5,
        };
        (kind, info.backend == wgpu::Backend::Gl)
    });
    // wgpu's own reader of this variable panics when nothing matches.
    let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") else { return Ok(()) };
    let names: Vec<_> = candidates.iter().map(|(adapter, _)| adapter.get_info().name).collect();
    let is_wanted = |name: String| name.to_lowercase().contains(&wanted.to_lowercase());
    candidates.retain(|(adapter, _)| is_wanted(adapter.get_info().name));
    if candidates.is_empty() && !names.is_empty() {
        return Err(GpuError::NoSuchAdapter { wanted, names });
    }
    Ok(())
}

/// What `open` makes of the first candidate that it does not refuse, or else its first refusal.
pub(super) fn first_to_open<C, T>(
    candidates: impl IntoIterator<Item = C>,
    open: impl Fn(C) -> Result<T, GpuError>,
) -> Result<T, GpuError> {
    let mut refusal = None;
    for candidate in candidates {
        match open(candidate) {
            Ok(opened) => return Ok(opened),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    Err(refusal.unwrap_or(GpuError::NoAdapter))
}

pub(super) fn open(
    adapter: &Adapter,
    tuning: Tuning,
    has_twins: bool,
) -> Result<(wgpu::Device, wgpu::Queue), GpuError> {
    let (offered, usual) = (adapter.limits(), wgpu::Limits::default());
    let twins = if has_twins { usual.max_storage_buffers_per_shader_stage } else { 0 };
    // Only the profiler needs timestamps.
    let timestamps = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("zandbak"),
        required_features: timestamps | tuning.features(),
        required_limits: wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
            max_storage_textures_per_shader_stage: usual.max_storage_textures_per_shader_stage
                + twins,
            ..usual
        },
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    };
    pollster::block_on(adapter.request_device(&descriptor)).map_err(|cause| GpuError::Unfit {
        adapter: adapter.get_info().name,
        cause: cause.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    #[test]
    fn an_adapter_that_fails_to_open_gives_way_to_the_next() {
        let open = |name: &'static str| match name {
            "good" => Ok(name),
            _ => Err(GpuError::Unfit { adapter: name.into(), cause: String::new() }),
        };
        assert_matches!(first_to_open(["old", "broken", "good"], open), Ok("good"));
        let refusal = first_to_open(["old", "broken"], open);
        assert_matches!(refusal, Err(GpuError::Unfit { adapter, .. }) if adapter == "old");
    }
}
