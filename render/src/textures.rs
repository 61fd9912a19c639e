//! The formats of this crate's textures, and the two ways to make one.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};
use zandbak_compute::Gpu;
use zandbak_compute::gpu::Texture;

/// Linear light, of any brightness.
pub(crate) const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// Colours that are ready to show, as sRGB.
pub(crate) const SHOWN_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The bits of a float, because OpenGL cannot draw to a 32-bit float.
pub(crate) const DISTANCE_FORMAT: TextureFormat = TextureFormat::R32Uint;

/// A texture to draw to and then read. One of colours can be copied too.
pub(crate) fn target(gpu: &Gpu, label: &str, size: UVec2, format: TextureFormat) -> Texture {
    let mut usage = TextureUsages::RENDER_ATTACHMENT;
    usage.set(TextureUsages::COPY_SRC | TextureUsages::COPY_DST, format.has_color_aspect());
    texture(gpu, label, size, format, usage)
}

/// A texture for a kernel to store to, and other shaders to read.
pub(crate) fn storage(gpu: &Gpu, label: &str, size: UVec2, format: TextureFormat) -> Texture {
    texture(gpu, label, size, format, TextureUsages::STORAGE_BINDING)
}

pub(crate) fn resolution_of(texture: &wgpu::Texture) -> UVec2 {
    UVec2::new(texture.width(), texture.height())
}

fn texture(
    gpu: &Gpu,
    label: &str,
    size: UVec2,
    format: TextureFormat,
    usage: TextureUsages,
) -> Texture {
    gpu.texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}
