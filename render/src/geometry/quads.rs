//! The draw of a stage's quads. Reads their list, and writes each pixel's patch and depth.

use zandbak_compute::PassContext;
use zandbak_compute::{Buffer, Gpu, Shader, part};

use super::lens::LENS;
use crate::painter::Style;

pub(super) const SHADER: Shader =
    Shader { label: "draw quads", parts: &[LENS, part!("quads.wgsl")] };

/// The most quads in one instance. An instance for each quad is slow on every GPU.
pub(super) const BATCH_QUADS: u32 = 8192;

pub(super) fn for_camera(shop: &PassContext) -> Style {
    let is_gl = shop.gpu.adapter.get_info().backend == wgpu::Backend::Gl;
    for_sun().shaded_by(if is_gl { "mark_with_depth" } else { "mark" })
}

pub(super) fn for_sun() -> Style {
    Style::triangles("corner")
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
