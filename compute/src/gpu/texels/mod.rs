//! On Mesa 22's lavapipe without AVX-512, shaders read their storage buffers as textures.
//!
//! That driver builds each word of a buffer load lane by lane, through the stack, and every lane
//! stalls. A texel of four words costs less than one such word. So each buffer has a *twin*, a texture
//! in the same memory, and loads are rerouted to it as a shader is compiled. Stores stay as they are.

mod loads;
#[cfg(target_os = "linux")]
mod twin;

pub(super) use loads::with_texel_loads;
#[cfg(target_os = "linux")]
pub(super) use twin::buffer_with_twin;

/// The texels in a row of a twin, each of 16 bytes.
const WIDTH: u32 = 1024;
/// A twin's binding is its buffer's, and this much more.
pub(super) const TWIN_BINDINGS: u32 = 100;

/// Twins rely on how this driver lays out and orders memory. Mesa 26 gains nothing by them, and those between are untried.
pub(super) fn are_faster_on(adapter: &wgpu::Adapter) -> bool {
    let info = adapter.get_info();
    let is_lavapipe = info.backend == wgpu::Backend::Vulkan && info.driver == "llvmpipe";
    let stalls = cfg_select! {
        target_arch = "x86_64" => !std::arch::is_x86_feature_detected!("avx512f"),
        _ => false,
    };
    cfg!(target_os = "linux") && is_lavapipe && info.driver_info.starts_with("Mesa 22.") && stalls
}

#[cfg(not(target_os = "linux"))]
pub(super) fn buffer_with_twin(
    _: &wgpu::Device,
    _: &wgpu::BufferDescriptor,
) -> Option<(wgpu::Buffer, wgpu::TextureView)> {
    None
}
