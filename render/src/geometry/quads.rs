//! The draw of a stage's quads. Reads their list, and writes each pixel's world quad and depth.

use zandbak_compute::{Buffer, Gpu, Module, PassContext, wgsl};

use crate::pipeline::Descriptor;

pub(super) const MODULE: Module = wgsl!("quads.wgsl");

/// The most quads in one instance. An instance for each quad is slow on every GPU.
pub(super) const BATCH_QUADS: u32 = 8192;

/// Whether the rasteriser's grid is fine enough for the quads' overlap to close every pinhole, which
/// takes eight subpixel bits. Vulkan says; DirectX requires them, and Metal and OpenGL are trusted.
pub(super) fn are_watertight(gpu: &Gpu) -> bool {
    #[cfg(not(target_vendor = "apple"))]
    // SAFETY: the adapter is only read, while it is borrowed.
    if let Some(vulkan) = unsafe { gpu.adapter.as_hal::<wgpu::hal::api::Vulkan>() } {
        return vulkan.physical_device_capabilities().properties().limits.sub_pixel_precision_bits
            >= 8;
    }
    _ = gpu;
    true
}

pub(super) fn for_camera(context: &PassContext) -> Descriptor {
    let is_gl = context.gpu.adapter.get_info().backend == wgpu::Backend::Gl;
    for_sun().shaded_by(if is_gl { "mark_with_depth" } else { "mark" })
}

pub(super) fn for_sun() -> Descriptor {
    Descriptor::triangles("corner")
}

/// The two triangles of each quad of a batch, as `u16`.
pub(super) fn indices(gpu: &Gpu) -> Buffer {
    let corners = |quad: u32| [0, 1, 2, 2, 1, 3].map(|corner| (4 * quad + corner) as u16);
    let corners: Vec<u16> = (0..BATCH_QUADS).flat_map(corners).collect();
    let bytes: &[u8] = bytemuck::cast_slice(&corners);
    let (layout, usage) = ("array<u16>".into(), wgpu::BufferUsages::INDEX);
    let indices = gpu.buffer("quad indices", layout, bytes.len() as u64, usage);
    gpu.queue.write_buffer(&indices, 0, bytes);
    indices
}
