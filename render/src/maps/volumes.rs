//! The maps that have a texel for each block of cells. `volumes.wgsl` gives their layout.

use glam::UVec2;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba16Float};
use zandbak_compute::gpu::Texture;
use zandbak_compute::grid::CHUNK_SIDE;
use zandbak_compute::{Gpu, Grid, Module, wgsl};

use crate::textures::storage;

pub(super) const MODULE: Module = wgsl!("volumes.wgsl").with(|_, out| {
    out.constant("FINE_BLOCK", FINE_BLOCK as f32).constant("COARSE_BLOCK", COARSE_BLOCK as f32);
});

/// The sides, in cells, of the blocks in which matter is measured.
const FINE_BLOCK: u32 = 4;
const COARSE_BLOCK: u32 = 16;
/// A world of more chunks than this maps its gases more coarsely, to stay within 64 MiB.
const MOST_CHUNKS_WITH_FINE_GAS: usize = 1024;

/// The side, in cells, of the blocks in which gases are mapped.
pub(crate) fn gas_block(grid: &Grid) -> u32 {
    if grid.chunk_count() <= MOST_CHUNKS_WITH_FINE_GAS { 2 } else { 4 }
}

/// The same for the light of what glows.
pub(crate) fn lamp_block(grid: &Grid) -> u32 {
    4 * gas_block(grid)
}

pub(super) fn blocks_in_chunk(block: u32) -> u32 {
    (CHUNK_SIDE / block).pow(3)
}

/// There is a light probe in each of those blocks.
pub(super) fn probe_count(grid: &Grid) -> usize {
    grid.chunk_count() * blocks_in_chunk(lamp_block(grid)) as usize
}

pub(super) fn textures(gpu: &Gpu, grid: &Grid) -> [(&'static str, Texture); 6] {
    let volumes = [
        // The glow of each block, and the share of it that is massive.
        ("fine_matter", FINE_BLOCK, Rgba8Unorm),
        ("coarse_matter", COARSE_BLOCK, Rgba8Unorm),
        // The colour of gases that scatter light or give it off, times their amount.
        ("gas_body", gas_block(grid), Rgba16Float),
        ("gas_glow", gas_block(grid), Rgba16Float),
        ("lamp_light", lamp_block(grid), Rgba16Float),
        ("lamp_direction", lamp_block(grid), Rgba16Float),
    ];
    let longest = gpu.device.limits().max_texture_dimension_2d;
    volumes.map(|(name, block, format)| {
        let blocks = grid.chunks() * CHUNK_SIDE / block;
        let columns = blocks.y.div_ceil(longest / blocks.z);
        let size = UVec2::new(blocks.x * columns, blocks.z * blocks.y.div_ceil(columns));
        let label = name.replace('_', " ");
        (name, storage(gpu, &label, size, format))
    })
}
